export interface MenuItem {
  readonly label: string;
  /** Shown at the right, such as a price. */
  readonly detail?: string;
  /** A smaller second line. */
  readonly hint?: string;
  readonly disabled?: boolean;
  /** Keeps the menu open after `select`, as for a shop item or a submenu. */
  readonly keepOpen?: boolean;
  select?(): void;
  /** Left and right, or the arrows beside `detail`, change a value, such as the volume. */
  adjust?(direction: -1 | 1): void;
}

/** Options that are functions are re-evaluated on every frame. Strings are never parsed as markup. */
export interface MenuOptions {
  readonly title: string;
  readonly text?: string | Node | (() => string);
  readonly items: readonly MenuItem[] | (() => readonly MenuItem[]);
  /** Whether the game is paused. True by default. In both cases it receives no player input. */
  readonly pause?: boolean;
  /** Whether Escape, or a gamepad's B or Start, closes it. True by default. If false, only selecting an item does. */
  readonly closable?: boolean;
  /** Added to the backdrop, `.retick-menu`, which holds `.retick-panel` and its `h2`, `p` and `button` elements. */
  readonly className?: string;
  onClose?(): void;
}

export interface Menu {
  readonly element: HTMLElement;
  readonly isOpen: boolean;
  close(): void;
}

export interface PauseMenuOptions {
  /** Shown after Resume and Controls. By default, Restart. */
  readonly items?: MenuOptions['items'];
}
