CREATE PROCEDURE [dbo].[Order_PurgeCancelled]
    @Before DATETIME2
AS
BEGIN
    SET NOCOUNT ON;

    DELETE l
    FROM [dbo].[OrderLine] l
    JOIN [dbo].[Order] o ON o.[Id] = l.[OrderId]
    WHERE o.[Status] = 'Cancelled' AND o.[PlacedAt] < @Before;

    DELETE FROM [dbo].[Order]
    WHERE [Status] = 'Cancelled' AND [PlacedAt] < @Before;
END
