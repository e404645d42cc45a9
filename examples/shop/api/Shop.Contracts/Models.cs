namespace Shop.Contracts;

public record Customer(int Id, string Name, string Email, string Address);

public record Product(int Id, string Name, decimal Price, int Stock);

public record Order(int Id, int CustomerId, string Status, DateTime PlacedAt, decimal Total);

public record NewOrder(int CustomerId, int ProductId, int Quantity);

public record Delivery(int Quantity);
