export function currentCustomerId(): number {
  return Number(sessionStorage.getItem("customerId"));
}
