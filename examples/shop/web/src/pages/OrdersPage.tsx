import { Link } from "react-router";
import { listOrders } from "../api/orders";
import { Price } from "../components/Price";
import { currentCustomerId } from "../session";
import { useLoaded } from "../useLoaded";

export function OrdersPage() {
  const orders = useLoaded(() => listOrders(currentCustomerId()));
  return (
    <ul>
      {orders?.map((order) => (
        <li key={order.id}>
          <Link to={`/orders/${order.id}`}>{order.placedAt}</Link> {order.status} <Price amount={order.total} />
        </li>
      ))}
    </ul>
  );
}
