// The shapes that the gateway gives for the journal.

/** @import { TextNode } from "../story/types.js" */

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} title
 * @property {string} kind
 * @property {boolean} done
 * @property {string | null} owner
 * @property {boolean} shared
 * @property {boolean} public
 * @property {boolean} may_edit
 * @property {{ text: string, marks: [number, number][] }} [match]
 *
 * @typedef {{ wording: number, note: string, rich: TextNode[] | null }} Words
 * @typedef {{ seq: number, at: string, by: string }} Written
 * @typedef {Written & { text: string, page: string | null, title: string | null }} Mention
 *
 * @typedef {object} Details
 * @property {boolean} removed
 * @property {string} at
 * @property {string} by
 * @property {string[]} pictures
 * @property {Record<string, string>} descriptions
 * @property {Record<string, string>} links
 * @property {boolean} may_share
 * @property {Mention[]} mentions
 * @property {boolean} more_mentions
 * @property {Words} [secrets]
 * @property {{ member: string, edit: boolean }[]} [shares]
 *
 * @typedef {Listed & Words & Details} Page
 */

export {};
