CREATE PROCEDURE [dbo].[Product_AdjustStock]
    @Id INT,
    @Change INT
AS
BEGIN
    SET NOCOUNT ON;

    UPDATE [dbo].[Product]
    SET [Stock] = [Stock] + @Change
    WHERE [Id] = @Id;

    INSERT INTO [dbo].[StockMovement] ([ProductId], [Change])
    VALUES (@Id, @Change);
END
