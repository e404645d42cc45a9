CREATE PROCEDURE [dbo].[Product_ReadAll]
AS
BEGIN
    SET NOCOUNT ON;

    SELECT [Id], [Name], [Price], [Stock]
    FROM [dbo].[Product]
    ORDER BY [Name];
END
