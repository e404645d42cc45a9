CREATE TABLE [dbo].[Product] (
    [Id]    INT IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Product] PRIMARY KEY,
    [Name]  NVARCHAR (100)      NOT NULL,
    [Price] DECIMAL (9, 2)      NOT NULL,
    [Stock] INT                 NOT NULL CONSTRAINT [CK_Product_Stock] CHECK ([Stock] >= 0)
);
