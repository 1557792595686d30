/** The list of forces, and the card of the piece that is selected or acting. */
import { fill, h } from "../ui/dom.js";
import { Forces, ownHero, pieceCard } from "./forces.js";
import { conditionList, quickTools } from "./improvising/card.js";
import { pieceTools } from "./referee/referee.js";

export class PiecePanel {
  /**
   * The piece whose card was asked for.
   * @type {string | null}
   */
  selected = null;
  card = h("section", { class: "stack piece-card", "aria-label": "Selected piece" });
  heroes = h("section", { class: "own-heroes", "aria-label": "Your hero", hidden: true });

  /** @param {import("./screen.js").BattleScreen} screen */
  constructor(screen) {
    const { you } = screen.session.snapshot;
    // The game master's is under Referee.
    const printLink =
      !you.master &&
      you.side &&
      h("a", { class: "print-link", href: `#/print?${screen.params}` }, "Print kit");
    this.screen = screen;
    this.forces = new Forces((piece) => this.#inspect(piece), printLink);
  }

  /** The piece whose card is open. */
  get shown() {
    const { pieces, acting, prompt } = this.screen.view;
    return (
      pieces.find(({ id }) => id === this.selected) ?? pieces.find(({ id }) => id === acting?.piece && prompt)
    );
  }

  /** The pieces aboard others that this seat was given by name. */
  get #ownHeroes() {
    const { view, session } = this.screen;
    return view.pieces.filter(({ id, aboard }) => aboard && session.snapshot.you.pieces.includes(id));
  }

  draw() {
    const { screen } = this;
    // In their carrier's turn the map shows its reach, and the card is the player's own hero's.
    const acting = !this.selected && this.#ownHeroes.find(({ aboard }) => aboard === this.shown?.id);
    const shown = acting || this.shown;
    const { view, session } = screen;
    const mayOverrule = session.snapshot.you.master && !screen.replay.view;
    this.forces.draw(view, session.snapshot.bots, this.selected);
    const own = this.#ownHeroes.map((hero) => ownHero(hero, view, () => this.#inspect(hero.id)));
    this.heroes.hidden = own.length === 0;
    fill(this.heroes, own);
    fill(
      this.card,
      shown &&
        pieceCard(
          screen.onDemand.detailed(view, shown, () => view === screen.view && screen.drawChoices()),
          view,
          [
            conditionList(shown, mayOverrule ? session : null),
            mayOverrule && shown.id === this.selected && quickTools(screen.panel, shown),
          ],
          mayOverrule && pieceTools(session, shown, () => screen.choosing.lift(shown)),
        ),
    );
  }

  showCard() {
    this.card.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} id */
  #inspect(id) {
    const { screen } = this;
    this.selected = id === this.selected ? null : id;
    screen.drawChoices();
    screen.map.reveal(screen.view.pieces.filter((piece) => piece.id === id).map(({ at }) => at));
    this.showCard();
  }
}
