import { Link } from "react-router";
import { listProducts } from "../api/products";
import { Price } from "../components/Price";
import { useLoaded } from "../useLoaded";

export function CatalogPage() {
  const products = useLoaded(listProducts);
  return (
    <ul>
      {products?.map((product) => (
        <li key={product.id}>
          <Link to={`/products/${product.id}`}>{product.name}</Link> <Price amount={product.price} />
        </li>
      ))}
    </ul>
  );
}
