# shellcheck shell=sh
# csharp.sh MAIN [SOURCE...]: builds a .csproj, or loose C# files, for the .NET that is installed.
# shellcheck source=judge/store/tools/common.sh
. "$AGON_TOOLS/common.sh"

rm -f global.json # It would ask for one exact version of the SDK.
framework=net$(dotnet --version | cut -d . -f 1).0
project=$(find . -maxdepth 1 -name '*.csproj' | sort | head -n 1)
if [ -z "$project" ]; then
  project=bot.csproj
  printf '%s\n' "$@" >"$scratch/wanted"
  find . -name '*.cs' | cut -c 3- | grep -vxFf "$scratch/wanted" | while IFS= read -r file; do rm -- "$file"; done
  cat >$project <<'END'
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>set below</TargetFramework>
    <ImplicitUsings>enable</ImplicitUsings>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
  </PropertyGroup>
  <ItemGroup>
    <!-- Much loose code uses this library, and .NET's own tools come with it. -->
    <Reference Include="$(MSBuildToolsPath)/Newtonsoft.Json.dll" />
  </ItemGroup>
</Project>
END
fi
edit_files "s|<TargetFrameworks\{0,1\}>[^<]*</TargetFrameworks\{0,1\}>|<TargetFramework>$framework</TargetFramework>|" \
  \( -name '*.csproj' -o -name '*.props' \)
dotnet build "$project" --configuration Release --output .agon/dotnet --verbosity quiet \
  --source "${AGON_PACKAGES:-$scratch}" --disable-build-servers -maxcpucount:1 \
  -p:TargetFramework="$framework" -p:UseAppHost=false -p:NuGetAudit=false -p:SatelliteResourceLanguages=en
rm -rf obj
settings=$(find .agon/dotnet -maxdepth 1 -name '*.runtimeconfig.json' | head -n 1)
if [ -z "$settings" ]; then
  echo "error: $project makes a library. Set its OutputType to Exe." >&2
  exit 1
fi
start_with dotnet "${settings%.runtimeconfig.json}.dll"
