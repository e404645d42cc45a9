import { getCustomer, updateCustomer } from "../api/customers";
import { currentCustomerId } from "../session";
import { useLoaded } from "../useLoaded";

export function AccountPage() {
  const customer = useLoaded(() => getCustomer(currentCustomerId()));
  if (!customer) return null;
  return (
    <form action={(form) => updateCustomer({ ...customer, address: String(form.get("address")) })}>
      <h1>{customer.name}</h1>
      <label>
        Address <textarea name="address" defaultValue={customer.address} />
      </label>
      <button>Save</button>
    </form>
  );
}
