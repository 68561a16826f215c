import { Palette } from "../map/palette";

/** A state together with an activity in it, which may be empty. */
export interface Look {
  state: State;
  activity: string;
  colour: string;
}

export interface State {
  name: string;
  colour: string;
  looks: Map<string, Look>;
  /** When anyone entered it, in order. */
  entries: number[];
  /** Visits are so short that frames would miss them, so each is shown by a flash. */
  brief: boolean;
}

/** Every state and activity of a recording, in the order first met. */
export class Looks {
  readonly states = new Map<string, State>();

  state(name: string): State {
    let state = this.states.get(name);
    if (!state) {
      state = { name, colour: "", looks: new Map(), entries: [], brief: false };
      this.states.set(name, state);
    }
    return state;
  }

  look(name: string, activity: string): Look {
    const state = this.state(name);
    let look = state.looks.get(activity);
    if (!look) {
      look = { state, activity, colour: "" };
      state.looks.set(activity, look);
    }
    return look;
  }

  /** A state has a colour of its own, unless it always looks the same. */
  assignColours(): void {
    const palette = new Palette();
    for (const state of this.states.values()) {
      const looks = [...state.looks.values()];
      for (const look of looks) {
        const alone = looks.length === 1 || !look.activity;
        look.colour = palette.take(alone ? `${state.name} ${look.activity}` : look.activity);
      }
      const plain = looks.length === 1 ? looks[0] : state.looks.get("");
      state.colour = plain?.colour ?? palette.take(state.name);
    }
  }
}
