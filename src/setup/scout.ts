/** Has the user's own agent find what in a project is worth a panel. */
export const scoutPrompt = `\
Survey this project for decisions that deserve a Tribunal panel: models of different vendors answer
alone, every quote that they cite is checked, and what they dispute is cross-examined. A panel takes
minutes and bills each vendor, so most questions do not deserve one.

Only read. Change nothing in the project, and start no panel.

1. Read the README, the design documents and plans, the recent git history, and the notes that were
   left in the code. Then read the code that they point to. Look hardest at what is about to change:
   data migrations, access control, public interfaces, concurrency, money, and new dependencies.

2. Name up to five decisions that are worth a panel, the most costly first. Each must still be open,
   be costly to get wrong or hard to undo, and have more than one defensible answer. Give for each:
   - the question, in one sentence;
   - what a wrong answer would cost;
   - the two strongest answers;
   - the evidence, as path:line with a quote.
   If fewer qualify, name fewer. None is a fine answer.

3. Name up to three questions that look like matters of judgement, but that a test, a compiler or a
   search would settle. Give for each the command, and what each result would mean.

4. Draft the brief for the first decision, if there is one, under these Markdown headings. Keep what
   you saw apart from what you guess, and do not hint at the answer that you prefer.

   ## Question
   One sentence. If it proposes something, word it so that "yes" means "go ahead".

   ## Options
   Two or more, as a list. Leave this heading out for a yes or a no.

   ## Decision criteria
   A list, the most important first.

   ## Constraints
   A list of what any answer must respect.

   ## Shared evidence
   The facts, each with its path:line.

   ## Context
   Your guesses, marked as guesses, and what only the user can know.

End by telling the user to save the brief as brief.md, and that this shows what would be sent to
whom, and sends nothing:

    tribunal panel --brief brief.md --dry-run
`;
