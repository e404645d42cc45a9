import { useParams } from "react-router";
import { getProduct } from "../api/products";
import { BuyButton } from "../components/BuyButton";
import { Price } from "../components/Price";
import { useLoaded } from "../useLoaded";

export function ProductPage() {
  const { id } = useParams();
  const product = useLoaded(() => getProduct(Number(id)), id);
  if (!product) return null;
  return (
    <article>
      <h1>{product.name}</h1>
      <Price amount={product.price} />
      {product.stock > 0 ? <BuyButton productId={product.id} /> : <p>Sold out</p>}
    </article>
  );
}
