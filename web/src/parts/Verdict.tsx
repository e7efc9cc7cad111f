import type { Job } from "../engine/job";
import type { Answer, Puzzle } from "../model/types";
import { counted, grouped } from "../model/words";
import { Working } from "./Working";

/** Past this many digits, a number of solutions is rounded. */
const DIGITS = 15;

/** The answer in words, and the search while it lasts. */
export function Verdict({ puzzle, job }: { puzzle: Puzzle; job: Job<Answer> }) {
  const { result: answer, running } = job;
  const [title, detail] = answer
    ? wordsFor(puzzle, answer)
    : running
      ? ["Solving…"]
      : ["No presses found yet"];
  const isOpen = !answer || answer.status === "feasible";
  return (
    <>
      <div class="verdict" role="status" aria-label="Answer" aria-busy={running && !answer}>
        <h2>{title}</h2>
        {detail && <p>{detail}</p>}
        {answer && (
          <p class="muted">{answer.status === "impossible" ? answer.reason : solutions(answer.solutions)}</p>
        )}
      </div>
      <Working job={job} />
      {isOpen && !running && <button onClick={job.restart}>Search again</button>}
    </>
  );
}

function wordsFor(puzzle: Puzzle, answer: Answer): string[] {
  if (answer.status === "impossible") {
    const weights = puzzle.states > 2 ? ", with their weights" : "";
    return ["Impossible", `The proof is the lights marked ◇${weights}.`];
  }
  const { status, count, lowerBound } = answer;
  if (count === 0) return ["Solved", "The lights show the goal."];
  const title = counted(count, "press");
  if (status === "optimal") return [title, "Proved the fewest."];
  if (lowerBound === count) return [title, "None is shorter, but another as short may win the tie."];
  return [title, `These work, but are not proved the fewest. At least ${grouped(lowerBound)} are needed.`];
}

function solutions(digits: string): string {
  if (digits === "1") return "There is no other solution.";
  const rounded = `about ${digits[0]}.${digits.slice(1, 3)} × 10^${digits.length - 1}`;
  return `There are ${digits.length > DIGITS ? rounded : grouped(BigInt(digits))} solutions in all.`;
}
