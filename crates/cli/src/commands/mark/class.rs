//! What is the same for every student, and the checks that it is all in order before any is marked.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use hanoi_engine::mark::{Assignment, Outcome};
use hanoi_engine::{Options, Search};

use super::Mark;
use super::feedback::Feedback;
use super::host::Host;
use super::program::StudentProgram;
use super::recipe::Recipe;
use super::sandbox::{Readable, Sandbox};
use super::scratch::{self, Scratch};
use super::student::{Student, StudentRow};
use super::submission::Unpacked;
use super::tools::{self, SourceLanguage};
use super::tracer::Tracer;
use crate::language::{pick, say};
use crate::{children, output};

/// How long the program that tries a tool may take. Go first compiles its own library.
const SAMPLE_TIME: Duration = Duration::from_secs(600);

pub struct Class {
    pub assignment: Assignment,
    /// The same with a choice of goal, unless the user has set one.
    pub elsewhere: Option<Assignment>,
    pub host: Host,
    pub tracer: Tracer,
    /// It holds the tracer's script, and what the builds share.
    pub folder: Scratch,
    pub input: String,
    pub call: Option<String>,
    pub timeout: Duration,
    pub recursive: bool,
    pub strict: bool,
    /// Whether the students are told why they fail.
    pub explains: bool,
    recipes: Recipes,
    feedback: Option<Feedback>,
}

enum Recipes {
    Given(Box<Recipe>),
    /// The usual one for each language in the class.
    Usual(BTreeMap<Option<SourceLanguage>, Recipe>),
}

impl Class {
    pub fn new(options: &Mark, students: &[Student]) -> Result<Class> {
        let assignment = options.assignment(options.to.as_deref())?;
        let elsewhere = options
            .to
            .is_none()
            .then(|| options.assignment(Some("other")));
        let recipes = Recipes::new(options, students)?;
        let input = options.input.as_deref().unwrap_or("{n}\n");
        let folder = Scratch::new()?;
        let mut class = Class {
            assignment,
            elsewhere: elsewhere.and_then(Result::ok),
            host: Host::new(options.sandbox(students, &recipes)?),
            tracer: Tracer::new(folder.path()).with_context(scratch::cannot_use)?,
            folder,
            input: input.replace("\\n", "\n").replace("\\t", "\t"),
            call: None,
            timeout: options.timeout,
            recursive: options.recursive,
            strict: options.strict,
            explains: options.feedback.is_some() || options.gradescope,
            recipes,
            feedback: None,
        };
        class.require_python(options, students)?;
        if let Some(folder) = &options.feedback {
            class.feedback = Some(Feedback::new(folder, students)?);
        }
        children::adopt_orphans();
        for recipe in class.recipes.all() {
            class.try_tools(recipe, options)?;
        }
        class.call = options.call.clone();
        Ok(class)
    }

    pub fn recipe(&self, language: Option<SourceLanguage>) -> &Recipe {
        match &self.recipes {
            Recipes::Given(recipe) => recipe,
            Recipes::Usual(recipes) => &recipes[&language],
        }
    }

    /// Whether programs in a language are run as Python, so that the tracer can stand in for one.
    pub fn is_python(&self, language: Option<SourceLanguage>) -> bool {
        let recipe = self.recipe(language);
        let by_tool = recipe.run.tool.as_deref().is_some_and(tools::is_python);
        recipe.build.is_none() && language.map_or(by_tool, |it| it == SourceLanguage::Python)
    }

    pub fn mark(&self, student: &Student) -> Result<StudentRow> {
        let work = || {
            let row = student.mark(self)?;
            if let Some(feedback) = &self.feedback {
                feedback.write(student, &row)?;
            }
            Ok(row)
        };
        self.host.fairly(work, |row| row.outcome == Outcome::Pass)
    }

    fn require_python(&self, options: &Mark, students: &[Student]) -> Result<()> {
        let option = match (&options.call, options.recursive) {
            (Some(_), _) => "--call",
            (_, true) => "--recursive",
            _ => return Ok(()),
        };
        for Student {
            name, submission, ..
        } in students
        {
            ensure!(
                submission.iter().all(|it| self.is_python(it.language)),
                say!(
                    "{option} is only for Python, and {name} is not run as Python",
                    "{option} 只适用于 Python，而 {name} 不是作为 Python 程序运行的",
                )
            );
        }
        Ok(())
    }

    /// Builds and runs a program that does nothing, so that a broken tool fails no student. In
    /// Python it compiles `--call`, for the same reason.
    fn try_tools(&self, recipe: &Recipe, options: &Mark) -> Result<()> {
        let Some(language) = recipe.language else {
            return Ok(());
        };
        let (name, mut source) = language.sample();
        let call = options
            .call
            .as_ref()
            .map(|call| call.replace("{n}", "1").replace("{function}", "f"));
        let check =
            call.map(|call| format!("compile({}, '--call', 'eval')", serde_json::json!(call)));
        source = check.as_deref().unwrap_or(source);
        let file = Unpacked {
            name: name.into(),
            bytes: source.into(),
        };
        let mut program = StudentProgram::of(vec![file], &[name.into()], self, recipe)
            .with_context(scratch::cannot_use)?;
        let why = match program
            .build(SAMPLE_TIME)?
            .filter(|build| !build.succeeded())
        {
            Some(build) => build.describe_build(),
            None => {
                program.find_start();
                let run = program.run(&self.assignment.sizes()[0], "", SAMPLE_TIME)?;
                if run.succeeded() {
                    return Ok(());
                }
                if run.errors.contains("SyntaxError") {
                    bail!(pick(
                        "--call is not a Python expression",
                        "--call 不是 Python 表达式"
                    ));
                }
                run.describe_run()
            }
        };
        bail!(say!(
            "the tools for {name} fail on a program that does nothing: {why}; if they need other \
             files, try --allow or --no-sandbox",
            "{name} 所用的工具连空程序也无法处理：{why}；如果它们需要别的文件，请试试 --allow 或 --no-sandbox",
        ))
    }
}

impl Recipes {
    fn new(options: &Mark, students: &[Student]) -> Result<Recipes> {
        if let Some(recipe) = Recipe::given(options.build.as_deref(), options.run.as_deref())? {
            return Ok(Recipes::Given(recipe.into()));
        }
        let mut recipes = BTreeMap::new();
        for student in students {
            if let Ok(submission) = &student.submission
                && !recipes.contains_key(&submission.language)
            {
                let recipe = Recipe::usual(submission.language).context(student.name.clone())?;
                recipes.insert(submission.language, recipe);
            }
        }
        Ok(Recipes::Usual(recipes))
    }

    fn all(&self) -> Vec<&Recipe> {
        match self {
            Recipes::Given(recipe) => vec![recipe],
            Recipes::Usual(recipes) => recipes.values().collect(),
        }
    }
}

impl Mark {
    fn assignment(&self, goal: Option<&str>) -> Result<Assignment> {
        let options = Options {
            from: self.from.clone(),
            to: goal.map(str::to_owned),
            ..self.board.options()
        };
        let mut search = Search::default();
        search.memory = search.memory.min(hanoi_machine::free_memory());
        Ok(Assignment::new(options, self.disks.clone(), search)?)
    }

    fn sandbox(&self, students: &[Student], recipes: &Recipes) -> Result<Option<Sandbox>> {
        if self.no_sandbox {
            return Ok(None);
        }
        let mut readable = Readable::new(students.iter().map(|student| &*student.path));
        for recipe in recipes.all() {
            recipe.open_to(&mut readable);
        }
        for path in &self.allow {
            let name = path.display();
            let path = path.canonicalize();
            readable.allow(path.with_context(|| say!("cannot open {name}", "无法打开 {name}"))?);
        }
        let sandbox = Sandbox::new(readable);
        if let Some(warning) = sandbox.warning() {
            output::note(warning);
        }
        Ok(Some(sandbox))
    }
}
