// An uncompressed zip. A browser has no call for it, and Python may be busy or gone.

const UTF8_NAMES = 0x800;
const CRC_TABLE = Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const two = (number) => [number & 255, (number >>> 8) & 255];
const four = (number) => [...two(number), ...two(number >>> 16)];

function timeAndDate(date) {
  const time = (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1);
  const years = Math.max(0, date.getFullYear() - 1980);
  return [...two(time), ...two((years << 9) | ((date.getMonth() + 1) << 5) | date.getDate())];
}

/** A Blob of these files, each a { path, bytes, date }. */
export function zipOf(files) {
  const parts = [];
  const directory = [];
  let offset = 0;
  for (const { path, bytes, date } of files) {
    const name = new TextEncoder().encode(path);
    const about = [
      ...[20, UTF8_NAMES, 0].flatMap(two), // version, flags, method
      ...timeAndDate(date),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(four),
      ...[name.length, 0].flatMap(two),
    ];
    const header = Uint8Array.of(...four(0x04034b50), ...about, ...name);
    directory.push(...four(0x02014b50), ...two(20), ...about, ...Array(10).fill(0), ...four(offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const counts = [0, 0, files.length, files.length].flatMap(two);
  const end = [...four(0x06054b50), ...counts, ...four(directory.length), ...four(offset), ...two(0)];
  return new Blob([...parts, Uint8Array.from(directory), Uint8Array.from(end)], { type: "application/zip" });
}
