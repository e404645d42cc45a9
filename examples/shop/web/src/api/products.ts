import { request } from "./request";

export interface Product {
  id: number;
  name: string;
  price: number;
  stock: number;
}

export function listProducts() {
  return request<Product[]>("GET", "/products");
}

export function getProduct(id: number) {
  return request<Product>("GET", `/products/${id}`);
}
