CREATE PROCEDURE [dbo].[Order_Cancel]
    @Id INT
AS
BEGIN
    SET NOCOUNT, XACT_ABORT ON;
    BEGIN TRANSACTION;

    UPDATE [dbo].[Order]
    SET [Status] = 'Cancelled'
    WHERE [Id] = @Id AND [Status] = 'Placed';

    IF @@ROWCOUNT > 0
    BEGIN
        UPDATE p
        SET [Stock] = p.[Stock] + l.[Quantity]
        FROM [dbo].[Product] p
        JOIN [dbo].[OrderLine] l ON l.[ProductId] = p.[Id]
        WHERE l.[OrderId] = @Id;

        INSERT INTO [dbo].[StockMovement] ([ProductId], [Change])
        SELECT [ProductId], [Quantity]
        FROM [dbo].[OrderLine]
        WHERE [OrderId] = @Id;
    END

    COMMIT;
END
