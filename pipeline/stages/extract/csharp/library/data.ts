import { spell } from "./spell.ts";

const Q = "this IEnumerable<T> source";
const ROWS = "this IDbConnection connection, ...";

export const DATA = `
interface IDbConnection { IDbCommand CreateCommand(); IDbTransaction BeginTransaction(...); }
interface IDbTransaction { IDbConnection Connection { get; } }
interface IDbCommand { string CommandText { get; } CommandType CommandType { get; } }
class DbConnection : IDbConnection { DbCommand CreateCommand(); }
class DbCommand : IDbCommand {}
${spell(
  "Sql Npgsql MySql Sqlite Oracle",
  `class $Connection : DbConnection { $Command CreateCommand(); $Transaction BeginTransaction(...); }
  class $Command : DbCommand {} class $Transaction : IDbTransaction {}`,
)}
static class SqlMapper {
  static IEnumerable<T> Query<T>(${ROWS}); static Task<IEnumerable<T>> QueryAsync<T>(${ROWS});
  ${spell("QueryFirst QueryFirstOrDefault QuerySingle QuerySingleOrDefault ExecuteScalar", `static T $<T>(${ROWS}); static Task<T> $Async<T>(${ROWS});`)}
  static IEnumerable<R> Query<A, B, R>(this IDbConnection connection, string sql, Func<A, B, R> map, ...);
  static Task<IEnumerable<R>> QueryAsync<A, B, R>(this IDbConnection connection, string sql, Func<A, B, R> map, ...);
  static GridReader QueryMultiple(${ROWS}); static Task<GridReader> QueryMultipleAsync(${ROWS});
}
class GridReader { IEnumerable<T> Read<T>(...); Task<IEnumerable<T>> ReadAsync<T>(...);
  ${spell("ReadFirst ReadFirstOrDefault ReadSingle ReadSingleOrDefault", "T $<T>(); Task<T> $Async<T>();")} }

class DbContext {
  DatabaseFacade Database; ChangeTracker ChangeTracker; DbSet<T> Set<T>(...); T Find<T>(...); ValueTask<T> FindAsync<T>(...);
  ${spell("Add Update Remove Attach Entry", "EntityEntry<T> $<T>(T entity);")} ValueTask<EntityEntry<T>> AddAsync<T>(T entity, ...);
}
class IdentityDbContext<U> : DbContext { DbSet<U> Users; }
${spell("K K,C,UR,L,RC,T", "class IdentityDbContext<U, R, $> : IdentityDbContext<U> { DbSet<R> Roles; }")}
interface IDbSet<T> : IQueryable<T> { T Find(...); ${spell("Add Remove Attach Create", "T $(...);")} }
class ChangeTracker { IEnumerable<EntityEntry<T>> Entries<T>(); }
class DatabaseFacade { DbConnection GetDbConnection(); IQueryable<T> SqlQuery<T>(...); IQueryable<T> SqlQueryRaw<T>(...); }
class DbSet<T> : IQueryable<T> {
  T Find(...); ValueTask<T> FindAsync(...); ValueTask<EntityEntry<T>> AddAsync(T entity, ...);
  ${spell("Add Update Remove Attach Entry", "EntityEntry<T> $(T entity);")}
  ${spell("FromSql FromSqlRaw FromSqlInterpolated", "IQueryable<T> $(...);")}
}
class EntityEntry<T> { T Entity; ${spell("Property Reference Collection", "dynamic $<P>(Func<T, P> member);")} }
interface IIncludableQueryable<T, P> : IIncluded<T, P> {} interface IIncluded<T, P> : IQueryable<T> {}
class SetPropertyCalls<T> { SetPropertyCalls<T> SetProperty<P>(Func<T, P> member, Func<T, P> value); SetPropertyCalls<T> SetProperty<P>(Func<T, P> member, P value); }
static class EntityQueries {
  ${spell("AsNoTracking AsNoTrackingWithIdentityResolution AsTracking AsSplitQuery AsSingleQuery IgnoreQueryFilters TagWith", `static IQueryable<T> $<T>(${Q}, ...);`)}
  static IIncludableQueryable<T, P> Include<T, P>(${Q}, Func<T, P> member); static IQueryable<T> Include<T>(${Q}, string path);
  static IIncludableQueryable<T, N> ThenInclude<T, P, N>(this IIncludableQueryable<T, IEnumerable<P>> source, Func<P, N> member);
  static IIncludableQueryable<T, N> ThenInclude<T, P, N>(this IIncluded<T, P> source, Func<P, N> member);
  static Task<List<T>> ToListAsync<T>(${Q}, ...); static Task<T[]> ToArrayAsync<T>(${Q}, ...); static Task<HashSet<T>> ToHashSetAsync<T>(${Q}, ...);
  static IAsyncEnumerable<T> AsAsyncEnumerable<T>(${Q}); static Task ForEachAsync<T>(${Q}, Action<T> each, ...);
  static Task<Dictionary<K, T>> ToDictionaryAsync<T, K>(${Q}, Func<T, K> key, CancellationToken token = default);
  static Task<Dictionary<K, V>> ToDictionaryAsync<T, K, V>(${Q}, Func<T, K> key, Func<T, V> value, ...);
  ${spell("First FirstOrDefault Single SingleOrDefault Last LastOrDefault", `static Task<T> $Async<T>(${Q}, CancellationToken token = default); static Task<T> $Async<T>(${Q}, Func<T, bool> test, ...);`)}
  ${spell("Any All", `static Task<bool> $Async<T>(${Q}, CancellationToken token = default); static Task<bool> $Async<T>(${Q}, Func<T, bool> test, ...);`)}
  ${spell("Count LongCount", `static Task<int> $Async<T>(${Q}, CancellationToken token = default); static Task<int> $Async<T>(${Q}, Func<T, bool> test, ...);`)}
  ${spell("Sum Min Max Average", `static Task<R> $Async<T, R>(${Q}, Func<T, R> value, ...);`)}
  ${spell("ExecuteUpdate ExecuteUpdateAsync", `static dynamic $<T>(${Q}, Action<SetPropertyCalls<T>> set, ...);`)}
}
class ModelBuilder { EntityTypeBuilder<T> Entity<T>(); ModelBuilder Entity<T>(Action<EntityTypeBuilder<T>> build); }
class EntityTypeBuilder<T> {
  ${spell("Property HasKey HasAlternateKey HasIndex Navigation", "dynamic $(Func<T, object> member, ...);")}
  ${spell("Ignore HasQueryFilter", "EntityTypeBuilder<T> $(Func<T, object> member);")}
  ${spell("ToTable ToView HasNoKey", "EntityTypeBuilder<T> $(...);")}
  RelationBuilder<T, R> HasOne<R>(Func<T, R> member = null); RelationBuilder<T, R> HasMany<R>(Func<T, IEnumerable<R>> member = null);
  EntityTypeBuilder<R> OwnsOne<R>(Func<T, R> member, Action<EntityTypeBuilder<R>> build = null);
  EntityTypeBuilder<R> OwnsMany<R>(Func<T, IEnumerable<R>> member, Action<EntityTypeBuilder<R>> build = null);
}
class DbModelBuilder { EntityTypeConfiguration<T> Entity<T>(); }
class EntityTypeConfiguration<T> : EntityTypeBuilder<T> {
  EntityTypeConfiguration<T> HasKey(Func<T, object> key); ${spell("HasRequired HasOptional", "RelationBuilder<T, R> $<R>(Func<T, R> member);")} }
class RelationBuilder<T, R> {
  ${spell("WithRequired WithOptional WithRequiredPrincipal WithRequiredDependent WithOptionalPrincipal WithOptionalDependent", "KeyBuilder<R, T> $(Func<R, object> member = null);")}
  KeyBuilder<R, T> WithOne(Func<R, object> member = null); KeyBuilder<T, R> WithMany(Func<R, object> member = null); }
class KeyBuilder<D, P> {
  KeyBuilder<D, P> HasForeignKey(Func<D, object> key); KeyBuilder<D, P> HasForeignKey<T>(Func<T, object> key); KeyBuilder<D, P> HasPrincipalKey(Func<P, object> key);
  ${spell("OnDelete IsRequired HasConstraintName", "KeyBuilder<D, P> $(...);")}
}
`;
