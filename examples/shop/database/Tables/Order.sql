CREATE TABLE [dbo].[Order] (
    [Id]         INT IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Order] PRIMARY KEY,
    [CustomerId] INT                 NOT NULL,
    [Status]     VARCHAR (20)        NOT NULL,
    [PlacedAt]   DATETIME2           NOT NULL DEFAULT SYSUTCDATETIME(),
    CONSTRAINT [FK_Order_Customer] FOREIGN KEY ([CustomerId]) REFERENCES [dbo].[Customer] ([Id])
);
