// A bot in JavaScript. It raises with a pair or two high cards, and otherwise calls only cheaply.
//
//     sidepot arena "run:node examples/pairs.mjs" regular
//
// Each line on standard input is a question, and gets one line of JSON on standard output.

import { createInterface } from "node:readline";

function act(view) {
  const { legal, pot } = view;
  const ranks = (cards) => cards.match(/[2-9TJQKA]/g) ?? [];
  const [first, second] = ranks(view.hole_cards[view.seat]);
  const board = ranks(view.boards[0]);
  const isPaired = first === second || board.includes(first) || board.includes(second);
  const isHigh = board.length === 0 && /^[TJQKA]+$/.test(first + second);

  if ((isPaired || isHigh) && legal.min_raise_to && legal.call <= pot / 3) {
    const amount = Math.min(legal.max_raise_to, legal.min_raise_to + Math.floor(pot / 2));
    return { action: "raise_to", amount };
  }
  return { action: isPaired || isHigh || legal.call <= pot / 4 ? "check_or_call" : "fold" };
}

for await (const line of createInterface({ input: process.stdin })) {
  const question = JSON.parse(line);
  console.log(JSON.stringify(question.type === "act" ? act(question.view) : {}));
}
