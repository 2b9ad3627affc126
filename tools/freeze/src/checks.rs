//! For each public item, a line of Rust that compiles only while the item can be used as it is now.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use rustdoc_types::{
    Attribute, Crate, Enum, Function, Generics, Id, Impl, Item, ItemEnum, ItemKind, Struct, StructKind,
    Trait, Type, VariantKind,
};

use crate::names::{Names, exports};
use crate::syntax::{Elided, Scope, Syntax, UNNAMEABLE, enclose};

/// rustdoc lists these, but stable Rust cannot name them in a bound.
const UNSTABLE_TRAITS: [&str; 3] = ["Freeze", "StructuralPartialEq", "UnsafeUnpin"];

/// The checks of one crate.
pub(crate) fn of(docs: &Crate, names: &Names) -> Vec<String> {
    let syntax = Syntax { docs, names, this: "Self", elided: Elided::Stays };
    let mut checks = Checks { syntax, lines: Vec::new() };
    for (path, id) in exports(docs) {
        checks.lines.push(format!("use {path} as _;"));
        match (docs.index.get(&id), names.own(docs, id)) {
            (_, Some(first)) if *first != path => checks.same_type(&path, first, id),
            (Some(item), _) => checks.item(&path, item),
            (None, _) => {}
        }
    }
    checks.implementations();
    let (private, public): (Vec<_>, _) = checks.lines.into_iter().partition(|line| line.contains(UNNAMEABLE));
    private.iter().for_each(|line| eprintln!("left out: {line}"));
    public
}

struct Checks<'a> {
    syntax: Syntax<'a>,
    lines: Vec<String>,
}

impl<'a> Checks<'a> {
    fn get(&self, id: &Id) -> &'a Item {
        &self.syntax.docs.index[id]
    }

    /// Adds `fn name<scope>signature where scope { body }`.
    fn add(&mut self, name: &str, scope: &Scope, signature: &str, body: &str) {
        self.lines.push(format!(
            "fn {name}{}{signature}{} {{ {body} }}",
            scope.declaration(),
            scope.where_clause()
        ));
    }

    /// The scope of a generic item, and its path with those arguments.
    fn instance(&self, path: &str, generics: &Generics) -> (Scope, String) {
        let scope = self.syntax.scope(generics);
        let ty = path.to_owned() + &enclose("<", scope.arguments(), ">");
        (scope, ty)
    }

    fn same_type(&mut self, path: &str, first: &str, id: Id) {
        if matches!(self.syntax.docs.paths[&id].kind, ItemKind::Struct | ItemKind::Enum) {
            self.add("is_same", &Scope::default(), &format!("(it: {path}) -> {first}"), "it");
        }
    }

    fn item(&mut self, path: &str, item: &Item) {
        let syntax = self.syntax;
        match &item.inner {
            ItemEnum::Function(function) => self.call(syntax, &Scope::default(), path, function),
            ItemEnum::Constant { type_, .. } => {
                self.lines.push(format!("const VALUE: {} = {path};", syntax.ty(type_)))
            }
            ItemEnum::Static(it) => {
                self.lines.push(format!("static VALUE: &{} = &{path};", syntax.ty(&it.type_)))
            }
            ItemEnum::TypeAlias(alias) => {
                let (scope, ty) = self.instance(path, &alias.generics);
                self.add("is_same", &scope, &format!("(it: {ty}) -> {}", syntax.ty(&alias.type_)), "it");
            }
            ItemEnum::Struct(structure) => self.structure(path, item, structure),
            ItemEnum::Enum(enumeration) => self.enumeration(path, item, enumeration),
            ItemEnum::Trait(definition) => self.definition(path, definition),
            ItemEnum::Module(_) | ItemEnum::Macro(_) => {}
            other => panic!("{path}: there is no check yet for a {:?}", other.item_kind()),
        }
    }

    /// A function with the same signature that calls the one at `path`.
    fn call(&mut self, syntax: Syntax<'_>, outer: &Scope, path: &str, function: &Function) {
        let own = syntax.scope(&function.generics);
        let mut scope = outer.and(&own);
        let (mut inputs, mut arguments, mut output) = (Vec::new(), Vec::new(), syntax);
        for (place, (name, ty)) in function.sig.inputs.iter().enumerate() {
            let mut input = syntax;
            // Outside a method, nothing says that the output borrows from `self`.
            if name == "self" && matches!(ty, Type::BorrowedRef { lifetime: None, .. }) {
                input.elided = Elided::Is("'this");
                output = input;
                scope.params.insert(0, "'this".to_owned());
            }
            inputs.push(format!("a{place}: {}", input.ty(ty)));
            arguments.push(format!("a{place}"));
        }
        let types = enclose("::<", own.arguments().filter(|name| !name.starts_with('\'')), ">");
        let mut body = format!("{path}{types}({})", arguments.join(", "));
        if function.header.is_unsafe {
            body = format!("unsafe {{ {body} }}");
        }
        let signature = format!("({}){}", inputs.join(", "), output.output(&function.sig.output));
        self.add(path.rsplit("::").next().unwrap_or(path), &scope, &signature, &body);
        if function.header.is_const {
            self.lines.last_mut().expect("it was just added").insert_str(0, "const ");
        }
    }

    /// The name and type of each public field.
    fn fields<'i>(&self, this: &str, ids: impl IntoIterator<Item = &'i Id>) -> Vec<(&'a str, String)> {
        let field = |item: &'a Item| match &item.inner {
            ItemEnum::StructField(ty) => Some((item.name.as_deref()?, Syntax { this, ..self.syntax }.ty(ty))),
            _ => None,
        };
        ids.into_iter().filter_map(|id| field(self.get(id))).collect()
    }

    /// Makes a struct or a variant from all of its fields.
    fn construct(&mut self, scope: &Scope, ty: &str, path: &str, form: Form, fields: &[(&str, String)]) {
        let inputs = enclose("", fields.iter().map(|(name, ty)| format!("f_{name}: {ty}")), "");
        let values = match form {
            Form::Unit => String::new(),
            Form::Tuple => enclose("(", fields.iter().map(|(name, _)| format!("f_{name}")), ")"),
            Form::Named => enclose(" { ", fields.iter().map(|(name, _)| format!("{name}: f_{name}")), " }"),
        };
        self.add("make", scope, &format!("({inputs}) -> {ty}"), &format!("{path}{values}"));
    }

    fn structure(&mut self, path: &str, item: &Item, structure: &Struct) {
        let (scope, ty) = self.instance(path, &structure.generics);
        let (form, fields, has_more) = match &structure.kind {
            StructKind::Unit => (Form::Unit, Vec::new(), false),
            StructKind::Tuple(ids) => {
                (Form::Tuple, self.fields(&ty, ids.iter().flatten()), ids.contains(&None))
            }
            StructKind::Plain { fields, has_stripped_fields } => {
                (Form::Named, self.fields(&ty, fields), *has_stripped_fields)
            }
        };
        for (name, field) in &fields {
            self.add(
                "field",
                &scope,
                &format!("(it: &mut {ty}) -> *mut {field}"),
                &format!("&raw mut it.{name}"),
            );
        }
        if !has_more && is_exhaustive(item) {
            self.construct(&scope, &ty, path, form, &fields);
        }
    }

    fn enumeration(&mut self, path: &str, item: &Item, enumeration: &Enum) {
        let (scope, ty) = self.instance(path, &enumeration.generics);
        let (mut arms, mut numbers, mut next_number) = (Vec::new(), Vec::new(), 0);
        for item in enumeration.variants.iter().map(|id| &self.syntax.docs.index[id]) {
            let (ItemEnum::Variant(variant), Some(name)) = (&item.inner, &item.name) else { continue };
            let path = format!("{path}::{name}");
            let (form, fields) = match &variant.kind {
                VariantKind::Plain => (Form::Unit, Vec::new()),
                VariantKind::Tuple(ids) => (Form::Tuple, self.fields(&ty, ids.iter().flatten())),
                VariantKind::Struct { fields, .. } => (Form::Named, self.fields(&ty, fields)),
            };
            if is_exhaustive(item) {
                self.construct(&scope, &ty, &path, form, &fields);
            }
            let number =
                variant.discriminant.as_ref().and_then(|it| it.value.parse().ok()).unwrap_or(next_number);
            numbers.push(fields.is_empty().then(|| format!("{path} as i64 == {number}")));
            next_number = number + 1_i64;
            arms.push(format!("{path} {{ .. }}"));
        }
        if is_exhaustive(item) && !enumeration.has_stripped_variants {
            self.add(
                "is_exhaustive",
                &scope,
                &format!("(it: {ty})"),
                &format!("match it {{ {} => {{}} }}", arms.join(" | ")),
            );
            if let Some(numbers) = numbers.into_iter().collect::<Option<Vec<_>>>() {
                self.lines.push(format!("const NUMBERS: () = assert!({});", numbers.join(" && ")));
            }
        }
    }

    /// Uses a trait as a bound and as an object, and implements it unless it is sealed.
    fn definition(&mut self, path: &str, definition: &Trait) {
        let (scope, bound) = self.instance(path, &definition.generics);
        let items = Vec::from_iter(definition.items.iter().map(|id| self.get(id)));
        let maybe_sized = if definition.is_dyn_compatible { " + ?Sized" } else { "" };
        let user = scope.and(&Scope {
            params: vec!["This".into()],
            predicates: vec![format!("This: {bound}{maybe_sized}")],
        });
        self.members(
            Syntax { this: "This", ..self.syntax },
            &user,
            &format!("<This as {bound}>"),
            &definition.items,
        );
        let supertraits = self.syntax.bounds(&definition.bounds);
        if !supertraits.is_empty() {
            self.add("supertraits", &scope, &format!("(it: impl {bound}) -> impl {supertraits}"), "it");
        }
        if definition.is_dyn_compatible {
            let types = items.iter().filter(|item| matches!(item.inner, ItemEnum::AssocType { .. }));
            let choices = types.filter_map(|item| Some(format!("{} = ()", item.name.as_ref()?)));
            let arguments = enclose("<", scope.arguments().map(str::to_owned).chain(choices), ">");
            self.add("is_dyn_compatible", &scope, &format!("(it: &dyn {path}{arguments})"), "");
        }

        // `Own` has what the trait asks for now and no more, so a new supertrait or bound fails.
        let mut own = Scope { params: vec!["Inner".into()], predicates: Vec::new() };
        if !supertraits.is_empty() {
            own.predicates.push(format!("Self: {supertraits}"));
        }
        let (mut required, mut provided) = (String::new(), String::new());
        for item in items {
            let name = item.name.as_deref().unwrap_or_default();
            match &item.inner {
                ItemEnum::Function(function) => {
                    let list = if function.has_body { &mut provided } else { &mut required };
                    *list += &self.method(name, function);
                }
                ItemEnum::AssocType { bounds, .. } => {
                    own.params.push(format!("Own{name}"));
                    own.predicates.push(format!("Own{name}: {}", self.syntax.bounds(bounds)));
                    required += &format!("type {name} = Own{name}; ");
                }
                ItemEnum::AssocConst { type_, value } => {
                    let list = if value.is_some() { &mut provided } else { &mut required };
                    *list += &format!("const {name}: {} = panic!(); ", self.syntax.ty(type_));
                }
                _ => {}
            }
        }
        let (inner, all) = (own.params.join(", "), scope.and(&own));
        let head = format!("impl{} {bound} for Own<({inner},)>{}", all.declaration(), all.where_clause());
        let mut implement = |name: &str, body: &str| {
            self.lines.push(format!("mod {name} {{ struct Own<T>(T); {head} {{ {body}}} }}"));
        };
        implement("required", &required);
        if !provided.is_empty() {
            implement("overridden", &(required + &provided));
        }
    }

    fn method(&self, name: &str, function: &Function) -> String {
        let scope = self.syntax.scope(&function.generics);
        let inputs = function.sig.inputs.iter().map(|(name, ty)| {
            format!("{}: {}", if name == "self" { "self" } else { "_" }, self.syntax.ty(ty))
        });
        let (inputs, output) = (enclose("", inputs, ""), self.syntax.output(&function.sig.output));
        format!("fn {name}{}({inputs}){output}{} {{ loop {{}} }} ", scope.declaration(), scope.where_clause())
    }

    /// Uses the functions and constants of `owner`.
    fn members(&mut self, syntax: Syntax<'_>, scope: &Scope, owner: &str, ids: &[Id]) {
        for item in ids.iter().map(|id| &syntax.docs.index[id]) {
            let name = item.name.as_deref().unwrap_or_default();
            match &item.inner {
                ItemEnum::Function(function) => {
                    self.call(syntax, scope, &format!("{owner}::{name}"), function)
                }
                ItemEnum::AssocConst { type_, .. } => {
                    let ty = Syntax { elided: Elided::Is("'static"), ..syntax }.ty(type_);
                    self.add(name, scope, &format!("() -> {ty}"), &format!("{owner}::{name}"));
                }
                _ => {}
            }
        }
    }

    /// Inherent items, and traits, among which rustdoc lists the automatic ones.
    fn implementations(&mut self) {
        let mut blocks =
            Vec::from_iter(self.syntax.docs.index.values().filter_map(|item| match &item.inner {
                ItemEnum::Impl(block)
                    if item.crate_id == 0 && !block.is_negative && block.blanket_impl.is_none() =>
                {
                    Some(block)
                }
                _ => None,
            }));
        blocks.sort_by_cached_key(|block| (self.syntax.ty(&block.for_), block.items.first().copied()));
        let mut traits = BTreeMap::<_, BTreeSet<_>>::new();
        for block in blocks {
            let lifetimes = RefCell::new(Vec::new());
            let head = Syntax { elided: Elided::IsNamed(&lifetimes), ..self.syntax };
            let this = head.ty(&block.for_);
            let syntax = Syntax { this: &this, ..self.syntax };
            let bound = self.bound(Syntax { this: &this, ..head }, block);
            let scope = Scope { params: lifetimes.take(), predicates: Vec::new() }
                .and(&syntax.scope(&block.generics));
            let scope = scope.and(&self.implied_bounds(block));
            match bound {
                None => self.members(syntax, &scope, &format!("<{this}>"), &block.items),
                Some(bound) if bound.contains(UNNAMEABLE) => {}
                Some(bound) if UNSTABLE_TRAITS.iter().any(|name| bound.ends_with(name)) => {}
                Some(bound) => _ = traits.entry((this.clone(), scope)).or_default().insert(bound),
            }
        }
        for ((this, scope), bounds) in traits {
            let bounds = Vec::from_iter(bounds).join(" + ");
            self.add("implements", &scope, &format!("(it: {this}) -> impl {bounds}"), "it");
        }
    }

    /// rustdoc leaves a struct's own bounds out of its automatic traits.
    fn implied_bounds(&self, block: &Impl) -> Scope {
        let definition = match &block.for_ {
            Type::ResolvedPath(path) if block.is_synthetic => self.syntax.docs.index.get(&path.id),
            _ => None,
        };
        match definition.map(|item| &item.inner) {
            Some(ItemEnum::Struct(it)) => Scope { params: Vec::new(), ..self.syntax.scope(&it.generics) },
            _ => Scope::default(),
        }
    }

    /// The trait that `block` implements, with the types that it chooses.
    fn bound(&self, syntax: Syntax<'_>, block: &Impl) -> Option<String> {
        let choices = block.items.iter().filter_map(|id| {
            let item = syntax.docs.index.get(id)?;
            let ItemEnum::AssocType { type_: Some(ty), .. } = &item.inner else { return None };
            Some(format!("{} = {}", item.name.as_deref()?, syntax.ty(ty)))
        });
        Some(syntax.path(block.trait_.as_ref()?, &Vec::from_iter(choices)))
    }
}

/// How a struct or a variant is written.
#[derive(Clone, Copy)]
enum Form {
    Unit,
    Tuple,
    Named,
}

fn is_exhaustive(item: &Item) -> bool {
    !item.attrs.contains(&Attribute::NonExhaustive)
}
