CREATE PROCEDURE [dbo].[Customer_Update]
    @Id INT,
    @Name NVARCHAR(100),
    @Email NVARCHAR(256),
    @Address NVARCHAR(400)
AS
BEGIN
    SET NOCOUNT ON;

    UPDATE [dbo].[Customer]
    SET [Name] = @Name, [Email] = @Email, [Address] = @Address
    WHERE [Id] = @Id;
END
