using Shop.Contracts;

namespace Shop.Api.Services;

public class LoyaltyDiscount
{
    public decimal Apply(decimal price, IEnumerable<Order> history) => price * (1 - Rate(history));

    private static decimal Rate(IEnumerable<Order> history) => history.Sum(order => order.Total) > 500 ? 0.05m : 0;
}
