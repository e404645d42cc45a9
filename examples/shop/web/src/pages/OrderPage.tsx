import { useNavigate, useParams } from "react-router";
import { cancelOrder, getOrder } from "../api/orders";
import { Price } from "../components/Price";
import { useLoaded } from "../useLoaded";

export function OrderPage() {
  const { id } = useParams();
  const navigate = useNavigate();
  const order = useLoaded(() => getOrder(Number(id)), id);

  async function cancel() {
    await cancelOrder(Number(id));
    await navigate("/orders");
  }

  if (!order) return null;
  return (
    <article>
      <h1>Order {order.id}</h1>
      <Price amount={order.total} />
      {order.status === "Placed" && <button onClick={cancel}>Cancel</button>}
    </article>
  );
}
