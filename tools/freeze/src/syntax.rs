//! Turns rustdoc's types, bounds and generics back into Rust.

use std::cell::RefCell;

use rustdoc_types::{
    AssocItemConstraintKind, Crate, GenericArg, GenericArgs, GenericBound, GenericParamDef,
    GenericParamDefKind, Generics, Path, PreciseCapturingArg, Term, TraitBoundModifier, Type, WherePredicate,
};

use crate::names::Names;

/// Stands for a path that users cannot write. A check that holds it is left out.
pub(crate) const UNNAMEABLE: &str = "<private>";

/// What becomes of a lifetime that the source leaves out.
#[derive(Clone, Copy)]
pub(crate) enum Elided<'a> {
    Stays,
    Is(&'a str),
    /// Each gets a new name, which is added to this list.
    IsNamed(&'a RefCell<Vec<String>>),
}

#[derive(Clone, Copy)]
pub(crate) struct Syntax<'a> {
    pub docs: &'a Crate,
    pub names: &'a Names,
    /// What to write for `Self`.
    pub this: &'a str,
    pub elided: Elided<'a>,
}

/// The generics of a function or an `impl`, with every bound in the `where` clause.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scope {
    pub params: Vec<String>,
    pub predicates: Vec<String>,
}

impl Scope {
    pub(crate) fn and(&self, inner: &Self) -> Self {
        let mut params = [&self.params[..], &inner.params].concat();
        params.sort_by_key(|param| !param.starts_with('\''));
        Self { params, predicates: [&self.predicates[..], &inner.predicates].concat() }
    }

    /// `<'a, T, const N: usize>`
    pub(crate) fn declaration(&self) -> String {
        enclose("<", &self.params, ">")
    }

    /// `'a`, `T` and `N`.
    pub(crate) fn arguments(&self) -> impl Iterator<Item = &str> {
        self.params.iter().filter_map(|param| param.trim_start_matches("const ").split(':').next())
    }

    pub(crate) fn where_clause(&self) -> String {
        enclose(" where ", &self.predicates, "")
    }
}

/// A list with commas between `open` and `close`, or nothing if it is empty.
pub(crate) fn enclose(open: &str, items: impl IntoIterator<Item = impl ToString>, close: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    if items.is_empty() { String::new() } else { format!("{open}{}{close}", items.join(", ")) }
}

impl Syntax<'_> {
    pub(crate) fn ty(self, ty: &Type) -> String {
        match ty {
            Type::ResolvedPath(path) => self.path(path, &[]),
            Type::Generic(name) if name == "Self" => self.this.to_owned(),
            Type::Primitive(name) if name == "never" => "!".to_owned(),
            Type::Generic(name) | Type::Primitive(name) => name.clone(),
            Type::Tuple(types) if types.len() == 1 => format!("({},)", self.ty(&types[0])),
            Type::Tuple(types) => format!("({})", self.list(types)),
            Type::Slice(item) => format!("[{}]", self.ty(item)),
            Type::Array { type_, len } => format!("[{}; {len}]", self.ty(type_)),
            Type::ImplTrait(bounds) => format!("impl {}", self.bounds(bounds)),
            Type::DynTrait(object) => {
                let traits = object
                    .traits
                    .iter()
                    .map(|one| binder(&one.generic_params) + &self.path(&one.trait_, &[]));
                let lifetime = object.lifetime.as_deref().map(|name| self.lifetime(name));
                format!("(dyn {})", Vec::from_iter(traits.chain(lifetime)).join(" + "))
            }
            Type::BorrowedRef { lifetime, is_mutable, type_ } => {
                let lifetime = self.lifetime(lifetime.as_deref().unwrap_or("'_")) + " ";
                let mutable = if *is_mutable { "mut " } else { "" };
                format!("&{}{mutable}{}", lifetime.trim_start_matches("'_ "), self.ty(type_))
            }
            Type::RawPointer { is_mutable, type_ } => {
                format!("*{} {}", if *is_mutable { "mut" } else { "const" }, self.ty(type_))
            }
            Type::FunctionPointer(pointer) => {
                let inputs = pointer.sig.inputs.iter().map(|(_, ty)| ty);
                format!("{}fn{}", binder(&pointer.generic_params), self.call(inputs, &pointer.sig.output))
            }
            Type::QualifiedPath { name, self_type, trait_, .. } => match trait_ {
                Some(owner) if !owner.path.is_empty() => {
                    format!("<{} as {}>::{name}", self.ty(self_type), self.path(owner, &[]))
                }
                _ => format!("{}::{name}", self.ty(self_type)),
            },
            Type::Pat { .. } | Type::Infer => unreachable!("stable Rust has no {ty:?} in a signature"),
        }
    }

    /// A path with its arguments, and then `more` of them.
    pub(crate) fn path(self, path: &Path, more: &[String]) -> String {
        let name = self.names.get(self.docs, path.id).unwrap_or(UNNAMEABLE.to_owned());
        let mut all = Vec::new();
        match path.args.as_deref() {
            Some(GenericArgs::Parenthesized { inputs, output }) => return name + &self.call(inputs, output),
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                all.extend(args.iter().map(|argument| match argument {
                    GenericArg::Lifetime(name) => self.lifetime(name),
                    GenericArg::Type(ty) => self.ty(ty),
                    GenericArg::Const(constant) => constant.expr.clone(),
                    GenericArg::Infer => "_".to_owned(),
                }));
                all.extend(constraints.iter().map(|constraint| match &constraint.binding {
                    AssocItemConstraintKind::Equality(Term::Type(ty)) => {
                        format!("{} = {}", constraint.name, self.ty(ty))
                    }
                    AssocItemConstraintKind::Equality(Term::Constant(value)) => {
                        format!("{} = {}", constraint.name, value.expr)
                    }
                    AssocItemConstraintKind::Constraint(bounds) => {
                        format!("{}: {}", constraint.name, self.bounds(bounds))
                    }
                }));
            }
            Some(GenericArgs::ReturnTypeNotation) | None => {}
        }
        name + &enclose("<", all.iter().chain(more), ">")
    }

    pub(crate) fn bounds(self, bounds: &[GenericBound]) -> String {
        let bound = |bound: &GenericBound| match bound {
            GenericBound::TraitBound { trait_, generic_params, modifier } => {
                let maybe = if *modifier == TraitBoundModifier::Maybe { "?" } else { "" };
                format!("{}{maybe}{}", binder(generic_params), self.path(trait_, &[]))
            }
            GenericBound::Outlives(name) => self.lifetime(name),
            GenericBound::Use(captures) => {
                let names = captures.iter().map(|capture| match capture {
                    PreciseCapturingArg::Lifetime(name) => self.lifetime(name),
                    PreciseCapturingArg::Param(name) => name.clone(),
                });
                format!("use<{}>", Vec::from_iter(names).join(", "))
            }
        };
        Vec::from_iter(bounds.iter().map(bound)).join(" + ")
    }

    pub(crate) fn scope(self, generics: &Generics) -> Scope {
        let mut scope = Scope::default();
        let mut require = |subject: String, bounds: String| {
            if !bounds.is_empty() {
                scope.predicates.push(format!("{subject}: {bounds}"));
            }
        };
        for GenericParamDef { name, kind } in &generics.params {
            match kind {
                // An `impl Trait` argument, which the signature shows.
                GenericParamDefKind::Type { is_synthetic: true, .. } => continue,
                GenericParamDefKind::Type { bounds, .. } => require(name.clone(), self.bounds(bounds)),
                GenericParamDefKind::Lifetime { outlives } => require(name.clone(), outlives.join(" + ")),
                GenericParamDefKind::Const { type_, .. } => {
                    scope.params.push(format!("const {name}: {}", self.ty(type_)));
                    continue;
                }
            }
            scope.params.push(name.clone());
        }
        for predicate in &generics.where_predicates {
            match predicate {
                WherePredicate::BoundPredicate { type_, bounds, generic_params } => {
                    require(binder(generic_params) + &self.ty(type_), self.bounds(bounds));
                }
                WherePredicate::LifetimePredicate { lifetime, outlives } => {
                    require(lifetime.clone(), outlives.join(" + "))
                }
                WherePredicate::EqPredicate { .. } => unreachable!("stable Rust has no {predicate:?}"),
            }
        }
        scope
    }

    /// ` -> T`, or nothing.
    pub(crate) fn output(self, output: &Option<Type>) -> String {
        enclose(" -> ", output.iter().map(|ty| self.ty(ty)), "")
    }

    /// `(A, B) -> C`, whose elided lifetimes are its own.
    fn call<'t>(self, inputs: impl IntoIterator<Item = &'t Type>, output: &Option<Type>) -> String {
        let inner = Self { elided: Elided::Stays, ..self };
        format!("({}){}", inner.list(inputs), inner.output(output))
    }

    fn list<'t>(self, types: impl IntoIterator<Item = &'t Type>) -> String {
        enclose("", types.into_iter().map(|ty| self.ty(ty)), "")
    }

    fn lifetime(self, name: &str) -> String {
        match (name, self.elided) {
            ("'_", Elided::Is(name)) => name.to_owned(),
            ("'_", Elided::IsNamed(names)) => {
                let name = format!("'l{}", names.borrow().len());
                names.borrow_mut().push(name.clone());
                name
            }
            _ => name.to_owned(),
        }
    }
}

/// `for<'a> `, or nothing.
fn binder(params: &[GenericParamDef]) -> String {
    enclose("for<", params.iter().map(|param| &param.name), "> ")
}
