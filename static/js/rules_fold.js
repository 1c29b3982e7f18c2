// <rules-fold>: its sentence tells the house rules as they were, so it gives way once they differ.
import { Behaviour } from "./behaviour.js";
import { all, isEdited } from "./page.js";

export class RulesFold extends Behaviour {
  start() {
    this.on("input shown", () =>
      this.classList.toggle("changed", all("input, select", this).some(isEdited)),
    );
  }
}
