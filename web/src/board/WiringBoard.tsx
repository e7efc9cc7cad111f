/** A wiring as a row of dials above a row of buttons. Without handlers it is only a picture. */

import type { ComponentChildren } from "preact";
import type { Wiring } from "../model/types";
import { colourOf, describe, lookOf, type Scene } from "./scene";

interface Props {
  scene: Scene;
  wiring: Wiring;
  onLight?: (light: number) => void;
  onButton?: (button: number) => void;
}

export function WiringBoard({ scene, wiring, onLight, onButton }: Props) {
  const label = (name: string, words: string[]) => (words.length ? `${name}: ${words.join(", ")}` : name);

  const light = (name: string, at: number) => {
    const look = lookOf({ ...scene, presses: undefined, next: undefined }, at);
    const { state, weight } = look;
    return (
      <Item
        key={at}
        kind="light"
        label={label(name, describe(wiring, look))}
        onClick={onLight?.bind(null, at)}
      >
        <span class={state ? "dial lit" : "dial"} style={{ background: colourOf(state) }}>
          {wiring.states > 2 && state !== undefined && (
            <i style={{ rotate: `${state / wiring.states}turn` }} />
          )}
          {wiring.states > 2 ? state : state !== undefined && (state ? "on" : "off")}
        </span>
        {weight !== 0 && <span class="badge">◆{wiring.states > 2 && ` ×${weight}`}</span>}
        <bdi>{name}</bdi>
        {look.ignored && <small>any</small>}
      </Item>
    );
  };

  const button = ({ name }: { name: string }, at: number) => {
    const look = { presses: scene.presses?.[at] ?? 0, next: scene.next === at };
    const kind = `lever ${look.presses ? "pressed" : ""} ${look.next ? "next" : ""}`;
    return (
      <Item
        key={at}
        kind={kind}
        label={label(name, describe(wiring, look))}
        onClick={onButton?.bind(null, at)}
      >
        <bdi>{name}</bdi>
        {look.presses > 0 && <span class="badge">×{look.presses}</span>}
      </Item>
    );
  };

  return (
    <div class="plate wiring">
      {(scene.states?.length !== 0 || scene.weights) && (
        <div role="group" aria-label="Lights">
          {wiring.lights.map(light)}
        </div>
      )}
      {(onButton || scene.presses) && (
        <div role="group" aria-label="Buttons">
          {wiring.buttons.map(button)}
        </div>
      )}
    </div>
  );
}

interface ItemProps {
  kind: string;
  label: string;
  onClick?: () => void;
  children: ComponentChildren;
}

function Item({ kind, label, onClick, children }: ItemProps) {
  return onClick ? (
    <button class={kind} aria-label={label} onClick={onClick}>
      {children}
    </button>
  ) : (
    <span class={kind} role="img" aria-label={label}>
      {children}
    </span>
  );
}
