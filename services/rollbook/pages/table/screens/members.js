// Who sits at the table, and the links that let them in.

import { address, campaignPath } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { commandForm, openForm } from "../forms/command-form.js";
import { redraw } from "../redraw.js";
import { button, iconButton, refusal, tryButton } from "../widgets/buttons.js";
import { openDialog } from "../widgets/dialog.js";
import { seal, section } from "../widgets/display.js";
import { icon } from "../widgets/icons.js";
import { moment, t } from "../words.js";
import { showLink } from "./invitation.js";

export function membersScreen(table) {
  const links = linkList(table);
  const problem = refusal();
  const invite = async ({ id, name }) => {
    const { token, earlier } = await links.issue({ kind: "member", member: id });
    showLink(
      table,
      { title: t("members.link_for", { name }), token, explained: t("members.link_explained") },
      earlier.length > 0 && offerToEnd(name, () => links.revoke(earlier)),
    );
  };
  const added = (reply, { member, name }) =>
    invite({ id: member, name: name ?? member }).catch(problem.show);
  const makeOverlay = async () => {
    const { token } = await links.issue({ kind: "viewer", label: t("overlay.title") });
    const open = {
      class: "button primary",
      href: `${address("/overlay/setup").pathname}#token=${token}`,
      target: "_blank",
      rel: "noopener",
    };
    openDialog(
      { title: t("overlay.title") },
      h("p", null, t("overlay.ready")),
      h("div", { class: "row" }, h("a", open, icon("screen"), t("overlay.open"))),
    );
  };
  return [
    h("h2", null, t("screen.members")),
    section(
      t("members.seated"),
      table.each(
        h("ul", { class: "ledger" }),
        () => table.members,
        (member) => drawMember(table, member, invite),
      ),
    ),
    section(
      t("members.invite"),
      commandForm(table, { type: "member.add" }, { submit: t("members.add"), done: added }),
      problem.node,
    ),
    formerMembers(table, added),
    section(
      t("overlay.title"),
      h(
        "div",
        { class: "row" },
        h("p", { class: "grow" }, t("overlay.explained")),
        tryButton(t("overlay.make"), makeOverlay, { icon: "screen" }),
      ),
    ),
    section(t("links.title"), links.node),
  ];
}

function offerToEnd(name, revoke) {
  const end = async () => {
    await revoke();
    fill(node, h("p", null, t("links.earlier_ended", { name })));
  };
  const node = h(
    "div",
    { class: "advice reach", role: "status" },
    h("p", null, t("links.earlier", { name })),
    tryButton(t("links.end_earlier"), end),
  );
  return node;
}

function drawMember(table, member, invite) {
  const { id, name, role } = member;
  const change = () =>
    openForm(
      table,
      { type: "member.change", member: id },
      { values: { name, role }, subtitle: name },
    );
  const remove = () => openForm(table, { type: "member.remove", member: id }, { subtitle: name });
  return h(
    "li",
    null,
    seal(member),
    h(
      "div",
      { class: "grow" },
      h("b", null, name),
      h("p", { class: "aside" }, table.term(`role.${role}`)),
    ),
    h(
      "div",
      { class: "row" },
      tryButton(t("members.link"), () => invite(member), {
        icon: "chain",
        name: t("members.link_for", { name }),
      }),
      iconButton("quill", t("members.change", { name }), change),
      iconButton("close", t("members.remove", { name }), remove),
    ),
  );
}

function formerMembers(table, done) {
  const draw = ([id, name]) => {
    const given = { type: "member.add", member: id, returning: true };
    const title = t("members.return_of", { name });
    const how = { title, submit: t("members.return"), values: { name, role: "player" }, done };
    return h(
      "li",
      null,
      seal({ id, name }),
      h("b", { class: "grow" }, name),
      button(t("members.return"), () => openForm(table, given, how), { name: title }),
    );
  };
  const former = () => Object.entries(table.company.former_members);
  const node = section(t("members.former"), table.each(h("ul", { class: "ledger" }), former, draw));
  return table.follow(node, () => (node.hidden = former().length === 0));
}

function linkList(table) {
  const path = (...parts) => campaignPath(table.id, "tokens", ...parts);
  const node = h("ul", { class: "ledger" });
  const draw = ({ id, kind, member, name, issued_at, issued_by, opened, openings }) => {
    const title = t("links.revoke_for", { name });
    const subtitle = [
      t(opened ? "links.opened" : `links.${kind}`),
      openings > 1 && t("links.openings", { number: openings }),
      issued_by && t("links.made_by", { name: table.memberName(issued_by) }),
      moment(issued_at),
    ]
      .filter(Boolean)
      .join(" · ");
    const ask = () => {
      const end = () => revoke([{ id }]).then(() => dialog.close());
      const dialog = openDialog(
        { title, subtitle },
        h("p", null, t("links.revoke_explained")),
        member && member === table.me.member && h("p", { class: "advice" }, t("links.own")),
        tryButton(t("links.revoke"), end, { kind: "primary" }),
      );
    };
    return h(
      "li",
      null,
      h("div", { class: "grow" }, h("b", null, name), h("p", { class: "aside" }, subtitle)),
      button(t("links.revoke"), ask, { name: title }),
    );
  };
  const named = (link) => ({
    ...link,
    name: table.memberName(link.member) ?? link.label ?? t(`links.${link.kind}`),
  });
  const refresh = async () => {
    const { tokens } = await table.api.get(path());
    redraw(node, tokens.length ? tokens.map(named) : [null], (each) =>
      each ? draw(each) : h("li", { class: "aside" }, t("links.none")),
    );
    return tokens;
  };
  const issue = async (request) => {
    const issued = await table.api.post(path(), request);
    const isEarlier = ({ id, member }) =>
      member === issued.member && ![issued.id, table.me.link].includes(id);
    return { ...issued, earlier: (await refresh()).filter(isEarlier) };
  };
  const revoke = async (ended) => {
    for (const { id } of ended) {
      // One that is gone already is as good as revoked.
      await table.api
        .request("DELETE", path(id))
        .catch((error) => error.status === 404 || Promise.reject(error));
    }
    await refresh();
  };
  return { node: table.followRemote(node, refresh), issue, revoke };
}
