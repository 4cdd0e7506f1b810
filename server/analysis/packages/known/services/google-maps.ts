import type { PackageFile } from "../../package-file";

export const GOOGLE_MAPS: PackageFile = {
  title: "Google Maps",
  packages: ["@googlemaps/google-maps-services-js"],
  checkedWith: { "@googlemaps/google-maps-services-js": "3.4.2" },
  rows: [
    { does: "harmless", calls: ["^Client"] },
    {
      does: "read",
      calls: [
        "Client.{directions,distancematrix,elevation,timezone,geolocate,geocode,reverseGeocode}",
        "Client.{place*,findPlaceFromText,textSearch,nearestRoads,snapToRoads}",
      ],
    },
  ],
};
