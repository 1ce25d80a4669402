// As much of React Router as leads from a menu to its game.

function liveRouter() {
  const watchers = new Set();
  let location = { pathname: "/", search: "", state: null };
  const params = {};
  function navigate(to, { state = to?.state ?? null } = {}) {
    if (typeof to === "number") return;
    const { pathname, search } = new URL(to.pathname ?? to, `file://${location.pathname}`);
    location = { pathname, search, state };
    watchers.forEach(outdate);
  }
  const useLocation = () => (watchers.add(drawing), location);
  const history = { push: (to, state) => navigate(to, { state }) };
  const outlet = { Provider: {} };

  /** What the first of these routes that matches draws. One with no match in it gives way. */
  function matching(routes, rest) {
    for (const { path = "", children, ...route } of routes) {
      const steps = path.split("/").filter(Boolean);
      if (!steps.every((step, n) => step === rest[n] || (step[0] === ":" && rest[n]))) continue;
      const nested = [children].flat().flatMap(routeOf);
      const inner = matching(nested, rest.slice(steps.length));
      if (!inner && rest.length > steps.length) continue;
      steps.forEach((step, n) => step[0] === ":" && (params[step.slice(1)] = rest[n]));
      const Page = route.component ?? route.Component ?? route.render;
      const own = route.element ?? (Page ? element(Page, { history, location }) : (inner ?? children));
      return element(outlet.Provider, { value: inner }, own);
    }
  }
  const routeOf = (given) => (given?.type === Route ? [given.props] : given && !given.isElement ? [given] : []);
  const useRoutes = (routes) => matching(routes, useLocation().pathname.split("/").filter(Boolean));
  const Route = (props) => useRoutes([props]);
  const Routes = ({ children }) => useRoutes([children].flat(2).flatMap(routeOf));
  function Link({ to, state, onClick, ...props }) {
    return element("a", { ...props, onClick: (event) => (onClick?.(event), navigate(to, { state })) });
  }
  return {
    ...eachNamed(["BrowserRouter", "HashRouter", "MemoryRouter"], () => PASSES_THROUGH),
    ...eachNamed(["createBrowserRouter", "createHashRouter"], () => (routes) => routes),
    ...{ Route, Routes, Switch: Routes, Link, NavLink: Link, useRoutes, useLocation },
    RouterProvider: ({ router }) => useRoutes(router),
    createRoutesFromElements: routeOf,
    Outlet: () => useContext(outlet),
    Navigate: ({ to }) => useEffect(() => navigate(to), []),
    useNavigate: () => navigate,
    useHistory: () => history,
    useParams: () => params,
    useSearchParams: () => [new URLSearchParams(useLocation().search), () => {}],
  };
}
