/** A stretch of a file, in UTF-16 offsets that do not count a byte order mark. */
export interface Location {
  readonly path: string;
  readonly start: number;
  readonly end: number;
}

/** A value and where it is written. */
export interface Located<T> {
  readonly value: T;
  readonly at: Location;
}

export function startOf(path: string): Location {
  return { path, start: 0, end: 0 };
}

export function covers(location: Location, path: string, offset: number): boolean {
  return location.path === path && location.start <= offset && offset <= location.end;
}

export function locationKey({ path, start, end }: Location): string {
  return `${path}:${start}:${end}`;
}
