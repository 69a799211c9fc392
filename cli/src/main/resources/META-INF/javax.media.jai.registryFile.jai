# GeoTools' logging starts JAI, the imaging library, which then loads every raster operation that
# its own file of this name lists. No command uses one, and they would take a quarter of a query.
