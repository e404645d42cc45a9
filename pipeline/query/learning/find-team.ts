/** A code owner may be given without its `@` or its organisation. */
export function findTeam(given: string, teams: readonly string[]): string | undefined {
  const wanted = given.toLowerCase().replace(/^@/, "");
  const exact = teams.find((team) => team === given || team.toLowerCase() === wanted);
  const ending = teams.filter((team) => team.toLowerCase().endsWith(`/${wanted}`));
  return exact ?? (ending.length === 1 ? ending[0] : undefined);
}
