import { request } from "./request";

export interface Customer {
  id: number;
  name: string;
  email: string;
  address: string;
}

export function getCustomer(id: number) {
  return request<Customer>("GET", `/customers/${id}`);
}

export function updateCustomer(customer: Customer) {
  return request<void>("PUT", `/customers/${customer.id}`, customer);
}
