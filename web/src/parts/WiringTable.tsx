/** A wiring to edit: a column for each light, and a row of steps for each button. */

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { addButton, addLight, changeButton, paint, replaceLight, stepOf, withStep } from "../model/edit";
import { lightsOf } from "../model/lights";
import type { Wiring } from "../model/types";
import { Action, NumberInput, TextInput } from "./fields";

/** A large table is slow to build, so it is kept while the wiring is the same. */
export function WiringTable({ wiring, change }: { wiring: Wiring; change: (draft: object) => void }) {
  return useMemo(() => table(wiring, change), [wiring, change]);
}

function table(wiring: Wiring, change: (draft: object) => void) {
  const { lights, buttons } = wiring;
  const last = wiring.states - 1;

  const row = (title: string, cell: (light: string, at: number) => ComponentChildren) => (
    <tr>
      <th scope="row">{title}</th>
      {lights.map((light, at) => (
        <td key={at}>{cell(light, at)}</td>
      ))}
    </tr>
  );
  const states = (title: string, brush: "state" | "target") =>
    row(title, (light, at) => (
      <NumberInput
        label={`${title} of ${light}`}
        value={lightsOf(wiring)[at][brush]}
        min={0}
        max={last}
        onChange={(state) => change(paint(wiring, brush, [at], state))}
      />
    ));

  return (
    <section class="card">
      <h2>Wiring</h2>
      <p class="muted">
        Each button's row says how many steps a press moves each light. Negative steps go back.
      </p>
      <div class="scroll">
        <table class="steps">
          <thead>
            <tr>
              <th scope="row">Light</th>
              {lights.map((light, at) => (
                <th key={at} scope="col">
                  <TextInput
                    label={`Name of light ${at + 1}`}
                    value={light}
                    onChange={(name) => change(replaceLight(wiring, at, name))}
                  />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {states("Start", "state")}
            {Array.isArray(wiring.goal) && states("Goal", "target")}
            {row("Any end", (light, at) => (
              <input
                type="checkbox"
                aria-label={`${light} may end in any state`}
                checked={lightsOf(wiring)[at].ignored}
                onChange={() => change(paint(wiring, "ignored", [at]))}
              />
            ))}
          </tbody>
          <tbody>
            {buttons.map((button, at) => (
              <tr key={at}>
                <th scope="row">
                  <TextInput
                    label={`Name of button ${at + 1}`}
                    value={button.name}
                    onChange={(name) => change(changeButton(wiring, at, { name }))}
                  />
                </th>
                {lights.map((light, column) => (
                  <td key={column}>
                    <NumberInput
                      label={`Step of ${button.name} on ${light}`}
                      value={stepOf(button, light)}
                      min={-last}
                      max={last}
                      onChange={(step) => change(withStep(wiring, at, light, step))}
                    />
                  </td>
                ))}
                <td>
                  <Action
                    class="quiet"
                    label={`Remove button ${button.name}`}
                    run={
                      buttons.length > 1 && (() => change({ ...wiring, buttons: buttons.toSpliced(at, 1) }))
                    }
                  >
                    ×
                  </Action>
                </td>
              </tr>
            ))}
            {row("Remove", (light, at) => (
              <Action
                class="quiet"
                label={`Remove light ${light}`}
                run={lights.length > 1 && (() => change(replaceLight(wiring, at)))}
              >
                ×
              </Action>
            ))}
          </tbody>
        </table>
      </div>
      <div class="row">
        <button onClick={() => change(addButton(wiring))}>Add a button</button>
        <button onClick={() => change(addLight(wiring))}>Add a light</button>
      </div>
    </section>
  );
}
