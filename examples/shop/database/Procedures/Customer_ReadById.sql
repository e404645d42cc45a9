CREATE PROCEDURE [dbo].[Customer_ReadById]
    @Id INT
AS
BEGIN
    SET NOCOUNT ON;

    SELECT [Id], [Name], [Email], [Address]
    FROM [dbo].[Customer]
    WHERE [Id] = @Id;
END
