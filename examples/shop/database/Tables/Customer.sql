CREATE TABLE [dbo].[Customer] (
    [Id]      INT IDENTITY (1, 1) NOT NULL CONSTRAINT [PK_Customer] PRIMARY KEY,
    [Name]    NVARCHAR (100)      NOT NULL,
    [Email]   NVARCHAR (256)      NOT NULL,
    [Address] NVARCHAR (400)      NOT NULL
);
