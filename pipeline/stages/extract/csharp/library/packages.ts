import { spell } from "./spell.ts";

const UNIONS = Array.from({ length: 9 }, (_, last) => {
  const cases = Array.from({ length: last + 1 }, (__, index) => `T${index}`);
  const each = (text: string): string => cases.map((it) => text.replaceAll("#", it)).join(", ");
  const members = cases.map((it) => `${it} As${it}; bool Is${it}; bool TryPick${it}(out ${it} value, ...);`).join(" ");
  const methods = `R Match<R>(${each("Func<#, R> on#")}); void Switch(${each("Action<#> on#")});`;
  return spell("OneOf OneOfBase", `class $<${each("#")}> { ${members} ${methods} }`);
}).join("\n");

export const PACKAGES = `
${UNIONS}
class JsonConvert { static string SerializeObject(...); static T DeserializeObject<T>(...); }
static class JsonTokens { static T ToObject<T>(this object token, ...); }
static class Containers { ${spell("Resolve GetInstance", "static T $<T>(this object container, ...);")} }
static class Responses { ${spell("ReceiveJson GetJsonAsync", "static Task<T> $<T>(this object response, ...);")} }
${spell("BackgroundJob IBackgroundJobClient", "class $ { string Enqueue<T>(Action<T> job); string Schedule<T>(Action<T> job, ...); }")}
${spell("RecurringJob IRecurringJobManager", "class $ { void AddOrUpdate<T>(Action<T> job, ...); void AddOrUpdate<T>(string id, Action<T> job, ...); }")}
interface IRequest<R> {}
interface ISender { Task<R> Send<R>(IRequest<R> request, ...); } interface IMediator : ISender {}
interface IMapper { T Map<T>(object source, ...); T Map<S, T>(S source, ...); T Map<S, T>(S source, T target); }
${spell("Profile IMapperConfigurationExpression", "class $ { IMappingExpression<S, T> CreateMap<S, T>(...); IMappingExpression<S, T> CreateProjection<S, T>(...); }")}
class MapperConfiguration { MapperConfiguration(Action<IMapperConfigurationExpression> configure, ...); IMapper CreateMapper(); }
interface IMappingExpression<S, T> { IMappingExpression<T, S> ReverseMap();
  ${spell("ForMember ForPath", "IMappingExpression<S, T> $<M>(Func<T, M> member, Action<IMemberOptions<S, T>> options);")}
  ${spell("BeforeMap AfterMap", "IMappingExpression<S, T> $(Action<S, T> step);")} }
interface IMemberOptions<S, T> { void MapFrom<M>(Func<S, M> value); void MapFrom<M>(Func<S, T, M> value); void Condition(Func<S, bool> test); }
static class Projections { static IQueryable<T> ProjectTo<T>(this object source, ...); }
class AbstractValidator<T> { IRuleBuilder<T, P> RuleFor<P>(Func<T, P> member); IRuleBuilder<T, P> RuleForEach<P>(Func<T, IEnumerable<P>> member); dynamic When(Func<T, bool> test, ...); }
interface IRuleBuilder<T, P> {
  IRuleBuilder<T, P> Must(Func<P, bool> test); IRuleBuilder<T, P> Must(Func<T, P, bool> test);
  ${spell("When Unless", "IRuleBuilder<T, P> $(Func<T, bool> test, ...);")}
  ${spell("NotNull NotEmpty Length MinimumLength MaximumLength EmailAddress Matches GreaterThan LessThan Equal WithMessage SetValidator", "IRuleBuilder<T, P> $(...);")}
}

class Assert {
  ${spell("IsType IsAssignableFrom IsInstanceOfType Throws ThrowsAny ThrowsException ThrowsExactly", "static T $<T>(...);")}
  ${spell("ThrowsAsync ThrowsAnyAsync ThrowsExceptionAsync ThrowsExactlyAsync", "static Task<T> $<T>(...);")}
  static T Single<T>(IEnumerable<T> items, Predicate<T> test = null); static void All<T>(IEnumerable<T> items, Action<T> check);
  ${spell("Contains DoesNotContain", "static void $<T>(IEnumerable<T> items, Predicate<T> test);")}
  static void Collection<T>(IEnumerable<T> items, params Action<T>[] checks);
}
class Substitute { static T For<T>(...); static T For<T, U>(...); static T ForPartsOf<T>(...); }
class Arg { static T Any<T>(); static T Is<T>(Predicate<T> test); static T Is<T>(T value); static T Do<T>(Action<T> use); }
class CallInfo { T Arg<T>(); T ArgAt<T>(int position); }
static class Substitutes {
  ${spell("Received DidNotReceive ReceivedWithAnyArgs DidNotReceiveWithAnyArgs", "static T $<T>(this T substitute, ...);")}
  ${spell("When WhenForAnyArgs", "static dynamic $<T>(this T substitute, Action<T> call);")}
  ${spell(
    "Returns ReturnsForAnyArgs",
    `static dynamic $<T>(this Task<T> call, Func<CallInfo, T> answer, ...); static dynamic $<T>(this T call, Func<CallInfo, T> answer, ...);
    static dynamic $<T>(this Task<T> call, T answer, ...); static dynamic $<T>(this T call, T answer, ...);`,
  )}
}
class Mock { static T Of<T>(Func<T, bool> shape = null); static Mock<T> Get<T>(T instance); }
class Mock<T> { T Object; ${spell("Setup SetupGet SetupSet SetupSequence Verify VerifyGet VerifySet", "dynamic $(Action<T> call, ...);")} }
class It { static T IsAny<T>(); static T Is<T>(Predicate<T> test); }
interface IFixture { T Create<T>(); T Freeze<T>(); IEnumerable<T> CreateMany<T>(...); IComposer<T> Build<T>(); void Customize<T>(Func<IComposer<T>, object> compose); }
class Fixture : IFixture {} interface ICustomizationComposer<T> : IComposer<T> {} interface IPostprocessComposer<T> : IComposer<T> {}
interface IComposer<T> { IComposer<T> With<P>(Func<T, P> member, ...); IComposer<T> Without<P>(Func<T, P> member); IComposer<T> Do(Action<T> step); T Create(); IEnumerable<T> CreateMany(...); }
`;
