CREATE PROCEDURE [dbo].[Product_ReadById]
    @Id INT
AS
BEGIN
    SET NOCOUNT ON;

    SELECT [Id], [Name], [Price], [Stock]
    FROM [dbo].[Product]
    WHERE [Id] = @Id;
END
