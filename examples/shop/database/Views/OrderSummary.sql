CREATE VIEW [dbo].[OrderSummary]
AS
SELECT o.[Id], o.[CustomerId], o.[Status], o.[PlacedAt], SUM(l.[Quantity] * l.[UnitPrice]) AS [Total]
FROM [dbo].[Order] o
JOIN [dbo].[OrderLine] l ON l.[OrderId] = o.[Id]
GROUP BY o.[Id], o.[CustomerId], o.[Status], o.[PlacedAt];
