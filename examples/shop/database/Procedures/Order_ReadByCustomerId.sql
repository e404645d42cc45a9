CREATE PROCEDURE [dbo].[Order_ReadByCustomerId]
    @CustomerId INT
AS
BEGIN
    SET NOCOUNT ON;

    SELECT [Id], [CustomerId], [Status], [PlacedAt], [Total]
    FROM [dbo].[OrderSummary]
    WHERE [CustomerId] = @CustomerId
    ORDER BY [PlacedAt] DESC;
END
