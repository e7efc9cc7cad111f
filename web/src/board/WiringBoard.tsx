/** A wiring as its dials above its levers. Without `onPress` it is only a picture. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { lightsOf, turnsBack } from "../model/lights";
import type { Button, Run, Wiring } from "../model/types";
import { priceWords, stepsWords } from "../model/words";
import { reveal } from "./frame";
import { colourOf, describe, describePresses, isBright, lookOf, type Scene } from "./scene";

interface Props {
  scene: Scene;
  wiring: Wiring;
  /** Gets one press, forward or back. */
  onPress?: (press: Run) => void;
}

const named = (name: string, words: string[]) => (words.length ? `${name}: ${words.join(", ")}` : name);

export function WiringBoard({ scene, wiring, onPress }: Props) {
  const levers = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(levers.current?.querySelector(".next")), [scene.next]);
  const scrolls = onPress ? "frame" : undefined;
  return (
    <div class={onPress ? "wiring" : "wiring plate"}>
      {(scene.states?.length !== 0 || scene.weights) && (
        <div class={scrolls} role="group" aria-label="Dials" tabIndex={onPress && 0}>
          {wiring.lights.map((_, at) => (
            <Light key={at} {...{ scene, wiring, at }} showsGoal={!!onPress && Array.isArray(wiring.goal)} />
          ))}
        </div>
      )}
      {(onPress || scene.presses) && (
        <div ref={levers} class={scrolls} role="group" aria-label="Levers">
          {wiring.buttons.map((button, at) => (
            <Lever key={at} {...{ scene, wiring, onPress, button, at }} />
          ))}
        </div>
      )}
    </div>
  );
}

function Light({ scene, wiring, at, showsGoal }: Props & { at: number; showsGoal: boolean }) {
  const look = { ...lookOf(scene, at), presses: 0, next: false };
  const { dial, state, weight, ignored } = look;
  const goal = showsGoal && !ignored ? [`goal ${dial.label(lightsOf(wiring)[at].target)}`] : [];
  const turns = !wiring.walls && dial.count > 2 && dial.count < Infinity;
  const label = state === undefined ? "" : dial.label(state);
  return (
    <span class="light" role="img" aria-label={named(wiring.lights[at], [...describe(look), ...goal])}>
      <span class={isBright(look) ? "dial lit" : "dial"} style={{ background: colourOf(look) }}>
        {turns && state !== undefined && <i style={{ rotate: `${state / dial.count}turn` }} />}
        <bdi class={label.length > 3 ? "long" : undefined}>{label}</bdi>
      </span>
      {weight !== 0 && (
        <span class="badge">◆{(!dial.isSwitch || weight !== 1) && ` ×${weight}`.replace("-", "−")}</span>
      )}
      <bdi>{wiring.lights[at]}</bdi>
      <small>{ignored ? "any" : goal}</small>
    </span>
  );
}

function Lever({ scene, wiring, onPress, button, at }: Props & { button: Button; at: number }) {
  const presses = scene.presses?.[at] ?? 0;
  const face = (
    <>
      <bdi>{button.name}</bdi>
      <small id={onPress && `steps-${at}`}>{stepsWords(wiring, button) + priceWords(wiring, at)}</small>
    </>
  );
  if (!onPress) {
    return (
      <div class="lever">
        <span class={presses ? "marked" : undefined}>
          {face}
          {presses !== 0 && <span class="badge">{presses < 0 ? `back ×${-presses}` : `×${presses}`}</span>}
        </span>
      </div>
    );
  }

  /** The marks lie on the half that is to be pressed. */
  function half(sign: number) {
    const isMarked = Math.sign(presses) === sign;
    const next = isMarked && scene.next === at;
    return (
      <button
        class={next ? "marked next" : isMarked ? "marked" : undefined}
        aria-label={named(
          sign > 0 ? button.name : `${button.name} back`,
          isMarked ? describePresses({ presses, next }) : [],
        )}
        aria-describedby={sign > 0 ? `steps-${at}` : undefined}
        onClick={() => onPress?.([at, sign])}
      >
        {sign > 0 ? face : "↶"}
        {isMarked && <span class="badge">×{Math.abs(presses)}</span>}
      </button>
    );
  }
  return (
    <div class="lever">
      {half(1)}
      {turnsBack(wiring, at) && half(-1)}
    </div>
  );
}
