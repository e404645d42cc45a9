CREATE PROCEDURE [dbo].[Order_ReadById]
    @Id INT
AS
BEGIN
    SET NOCOUNT ON;

    SELECT [Id], [CustomerId], [Status], [PlacedAt], [Total]
    FROM [dbo].[OrderSummary]
    WHERE [Id] = @Id;
END
