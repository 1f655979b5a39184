"""What the receipts accept as the note that a seat sent."""

import json
import subprocess

from harness import ROOT
from harness.programs import program

MODULE = ROOT / "services/rollbook/pages/table/receipts/comparing.js"
SCRIPT = """const [module, sent, ...logged] = process.argv.slice(1);
const { isSameNote } = await import(module);
console.log(JSON.stringify(logged.map((each) => isSameNote(each, sent))));"""


def test_only_a_number_may_take_the_place_of_a_links_name():
    sent = "[[Spy|He]] met [[Reeve\\|her]]."
    verdicts = {
        sent: True,
        "[[#12|He]] met [[Reeve\\|her]].": True,
        "[[#12|He]] met [[#7\\|her]].": True,
        "[[Liar|He]] met [[Reeve\\|her]].": False,
        "[[#12|She]] met [[Reeve\\|her]].": False,
    }
    node = [program("node"), "--input-type=module", "--eval", SCRIPT, MODULE.as_uri()]
    said = subprocess.check_output([*node, sent, *verdicts])
    assert json.loads(said) == [*verdicts.values()]
