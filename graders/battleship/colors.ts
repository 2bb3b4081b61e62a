/** Each seat's colour in a replay, which its board and its line in the chart share. */
export const SEAT_COLORS = ["#3d8fe8", "#e8833a"] as const;
