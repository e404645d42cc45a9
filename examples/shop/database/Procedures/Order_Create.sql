CREATE PROCEDURE [dbo].[Order_Create]
    @CustomerId INT,
    @ProductId INT,
    @Quantity INT
AS
BEGIN
    SET NOCOUNT, XACT_ABORT ON;
    BEGIN TRANSACTION;

    INSERT INTO [dbo].[Order] ([CustomerId], [Status])
    VALUES (@CustomerId, 'Placed');

    DECLARE @OrderId INT = SCOPE_IDENTITY(), @Change INT = -@Quantity;

    INSERT INTO [dbo].[OrderLine] ([OrderId], [ProductId], [Quantity], [UnitPrice])
    SELECT @OrderId, [Id], @Quantity, [Price]
    FROM [dbo].[Product]
    WHERE [Id] = @ProductId;

    EXEC [dbo].[Product_AdjustStock] @ProductId, @Change;

    COMMIT;
    SELECT @OrderId;
END
