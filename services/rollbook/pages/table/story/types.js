// The shapes that the gateway gives for the story, as far as the table reads them.

/**
 * @typedef {object} TextNode A part of a post, as the server read its Markdown.
 * @property {string} kind
 * @property {string} [text]
 * @property {string} [href]
 * @property {string} [link] The name of a page or a character.
 * @property {number} [start]
 * @property {number} [level]
 * @property {string} [align]
 * @property {TextNode[]} [children]
 *
 * @typedef {object} Item An entry of the chronicle.
 * @property {number} seq
 * @property {string} type
 * @property {string} actor
 * @property {string | null} note
 * @property {TextNode[] | null} rich
 * @property {string[]} pictures
 * @property {Record<string, string>} descriptions
 * @property {{ seq: number, at: string, note: string, rich?: TextNode[] }[]} wordings
 * @property {string | null} scene
 * @property {boolean} aside
 * @property {{ page?: number }[]} events
 * @property {string | null} speaker
 * @property {string | null} character
 * @property {boolean} secret
 * @property {boolean} erased
 * @property {object[]} amends
 * @property {unknown} automatic
 * @property {number | null} corrects
 * @property {number | null} undone_by
 * @property {{ roll?: object }[]} [lines] A stub has none.
 *
 * @typedef {object} Progress How far this seat has read one thread.
 * @property {number} read
 * @property {number} unread
 * @property {number} whispers
 * @property {number | null} first_unread
 *
 * @typedef {Progress & { id: string, title: string, open: boolean, members: string[] | null }} Scene
 *
 * @typedef {{ seq: number, scenes: Scene[], main: Progress, aside: Progress }} Reading
 *
 * @typedef {Progress & Partial<Scene> & { key: string, filter: object }} Thread
 *   A scene, the main story, talk out of character, or all of them together.
 */

export {};
