import type { Puzzle } from "../model/types";
import { buttonName, grouped } from "../model/words";
import { Action } from "./fields";

interface Props {
  puzzle: Puzzle;
  /** The answer's buttons, each as often as it is pressed. */
  order: number[];
  made: number;
  onChange: (made: number) => void;
}

/** Steps through the presses, forwards and back. */
export function Stepper({ puzzle, order, made, onChange }: Props) {
  const progress = `${grouped(made)} of ${grouped(order.length)} made`;
  return (
    <div class="stepper">
      <div class="row">
        <Action run={made > 0 && (() => onChange(made - 1))}>Back</Action>
        <input
          type="range"
          aria-label="Presses made"
          max={order.length}
          value={made}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
        <Action class="primary" run={made < order.length && (() => onChange(made + 1))}>
          Next
        </Action>
      </div>
      <p class="muted" role="status" aria-label="Step">
        {progress}.{" "}
        {made < order.length ? (
          <>
            Next: <bdi>{buttonName(puzzle, order[made])}</bdi>.
          </>
        ) : (
          "Solved."
        )}
      </p>
    </div>
  );
}
