/** Puzzles to start from, in the JSON form with its defaults left out. The page opens on the first. */
export const PRESETS: Record<string, object> = {
  "Classic 5×5": { start: ["11110", "01110", "01110", "10011", "00110"] },
  "5×6": { start: ["011010", "100111", "001001", "100101", "011100"] },
  Torus: { wrap: "both", start: ["1001", "0110", "0100", "1011"] },
  "Three colours": { states: 3, start: ["2012", "2112", "0120", "2200"] },
  Ring: { wrap: "horizontal", start: ["1101001"] },
  Hexagon: {
    rule: "hex",
    columns: [
      [2, 4, 6],
      [1, 3, 5, 7],
      [0, 2, 4, 6, 8],
      [1, 3, 5, 7],
      [2, 4, 6],
    ],
    start: 1,
  },
  "Turning statues": {
    states: 4,
    lights: ["Owl", "Fox", "Stag", "Hare"],
    buttons: [
      { name: "Iron", steps: { Owl: 1, Fox: 1 } },
      { name: "Brass", steps: { Owl: 1, Fox: 1, Stag: 1 } },
      { name: "Oak", steps: { Fox: -1, Stag: 1, Hare: 1 } },
      { name: "Stone", steps: { Stag: 2, Hare: 1 } },
    ],
    start: [1, 2, 3, 2],
  },
};
