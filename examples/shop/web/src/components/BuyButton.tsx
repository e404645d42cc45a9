import { useNavigate } from "react-router";
import { placeOrder } from "../api/orders";
import { currentCustomerId } from "../session";

export function BuyButton({ productId }: { productId: number }) {
  const navigate = useNavigate();

  async function buy() {
    const id = await placeOrder(currentCustomerId(), productId, 1);
    await navigate(`/orders/${id}`);
  }

  return <button onClick={buy}>Buy</button>;
}
