/** A gradebook's column, as far as it changes a mark. */
export interface Scale {
  outOf: number;
  /** It takes no mark above `outOf`. */
  isCapped: boolean;
}

export function scaled(points: number, outOf: number, scale: Scale): number {
  const share = outOf > 0 && outOf !== scale.outOf ? (points / outOf) * scale.outOf : points;
  return scale.isCapped ? Math.min(share, scale.outOf) : share;
}
