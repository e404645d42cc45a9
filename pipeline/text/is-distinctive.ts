/** Names that platforms and frameworks give to everybody's code. */
const COMMON = new Set(
  `ToString ToLocaleString ToArray ToList ToListAsync ToJSON toJSON GetHashCode GetType GetEnumerator CompareTo MoveNext
  DisposeAsync InvokeAsync ExecuteAsync HandleAsync StartAsync StopAsync SendAsync GetAsync SaveChanges SaveChangesAsync
  ConfigureServices ConfigureAwait OnModelCreating OnConfiguring OnInitialized OnInitializedAsync TryGetValue TryParse
  ContainsKey ngOnInit ngOnDestroy ngOnChanges ngAfterViewInit componentDidMount componentDidUpdate componentWillUnmount
  hasOwnProperty addEventListener removeEventListener toLocaleString toLowerCase toUpperCase toISOString`.split(/\s+/),
);

/** Whether two uses of a name are unlikely to be chance: it is schema-qualified, snake_case or has several capitals. */
export function isDistinctive(name: string): boolean {
  if (name.length < 6 || COMMON.has(name)) return false;
  return /[\p{L}\p{N}][._]+[\p{L}\p{N}]/u.test(name) || /\p{Lu}.*\p{Lu}/u.test(name);
}
