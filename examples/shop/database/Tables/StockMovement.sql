CREATE TABLE [dbo].[StockMovement] (
    [Id]        INT IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_StockMovement] PRIMARY KEY,
    [ProductId] INT                 NOT NULL,
    [Change]    INT                 NOT NULL,
    [MovedAt]   DATETIME2           NOT NULL DEFAULT SYSUTCDATETIME(),
    CONSTRAINT [FK_StockMovement_Product] FOREIGN KEY ([ProductId]) REFERENCES [dbo].[Product] ([Id])
);
