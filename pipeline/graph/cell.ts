/** One value of a column. Row numbers come from the snapshot itself, so a miss is a fault of ours. */
export function cell<Value>(column: ArrayLike<Value>, row: number): Value {
  const value = column[row];
  if (value === undefined) throw new RangeError(`Row ${row} is outside a column of ${column.length}.`);
  return value;
}
