import { BinaryReader, type WireType } from "@bufbuild/protobuf/wire";

/** By field number. Each takes its field's value from the reader. */
type FieldReaders = Readonly<Record<number, (reader: BinaryReader, type: WireType) => unknown>>;

/** Reads one protobuf message, and skips the fields that nothing asks for. */
export function readFields(bytes: Uint8Array, readers: FieldReaders): void {
  const reader = new BinaryReader(bytes);
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag();
    const read = readers[field];
    if (read) read(reader, type);
    else reader.skip(type, field);
  }
}
