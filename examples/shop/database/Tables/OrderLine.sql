CREATE TABLE [dbo].[OrderLine] (
    [OrderId]   INT            NOT NULL,
    [ProductId] INT            NOT NULL,
    [Quantity]  INT            NOT NULL,
    [UnitPrice] DECIMAL (9, 2) NOT NULL,
    CONSTRAINT [PK_OrderLine] PRIMARY KEY ([OrderId], [ProductId]),
    CONSTRAINT [FK_OrderLine_Order] FOREIGN KEY ([OrderId]) REFERENCES [dbo].[Order] ([Id]),
    CONSTRAINT [FK_OrderLine_Product] FOREIGN KEY ([ProductId]) REFERENCES [dbo].[Product] ([Id])
);
