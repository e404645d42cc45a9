import { request } from "./request";

export interface Order {
  id: number;
  status: "Placed" | "Shipped" | "Cancelled";
  placedAt: string;
  total: number;
}

export function listOrders(customerId: number) {
  return request<Order[]>("GET", `/orders?customerId=${customerId}`);
}

export function getOrder(id: number) {
  return request<Order>("GET", `/orders/${id}`);
}

export function placeOrder(customerId: number, productId: number, quantity: number) {
  return request<number>("POST", "/orders", { customerId, productId, quantity });
}

export function cancelOrder(id: number) {
  return request<void>("DELETE", `/orders/${id}`);
}
